#include <gtest/gtest.h>

#include "modes/ride/flight.hpp"
#include "rides.hpp"
#include "support/files.hpp"

namespace game::ride {
namespace {

constexpr std::array<SongTime, 3> look_aheads{1500ms, 600ms, 3s};

float steepest_slope(const Ride& ride, const Landscape& landscape) {
  const auto rows = static_cast<int>(landscape.distance_at(ride.outline.end()) / row_spacing);
  float steepest = 0;
  for (int ribbon = 0; ribbon < ride.level.ribbon_count(); ++ribbon) {
    for (int row = 0; row < rows; ++row) {
      steepest =
          std::max(steepest, std::abs(landscape.row(ribbon, row + 1).y - landscape.row(ribbon, row).y));
    }
  }
  return steepest / row_spacing;
}

// Marches from the eye to `point`, and looks for a ribbon above the line. Rows are where ribbons peak.
bool is_hidden(const Ride& ride, const Landscape& landscape, const Space& space, rb::Vec3 eye,
               rb::Vec3 point) {
  const auto first = static_cast<std::int64_t>((space.here() + eye.z) / row_spacing) + 1;
  for (std::int64_t row = first; space.ahead(Distance{row_spacing} * row) < point.z; ++row) {
    const rb::Vec3 origin = space.point(0, 0, Distance{row_spacing} * row);
    const rb::Vec3 sight = eye + (point - eye) * ((origin.z - eye.z) / (point.z - eye.z)) - origin;
    if (sight.y > landscape.course(0, Distance{row_spacing} * row).y + 1) continue;
    for (int ribbon = 0; ribbon < ride.level.ribbon_count(); ++ribbon) {
      const Profile profile = landscape.row(ribbon, row);
      if (profile.y > sight.y && std::abs(sight.x - profile.x) < profile.half_width() + 0.3F) return true;
    }
  }
  return false;
}

bool is_in_frame(const rb::Projection& projection, rb::Vec3 point) {
  const std::optional seen = projection.project(point);
  return seen && seen->x > 0 && seen->x < projection.frame().width && seen->y > 0 &&
         seen->y < projection.frame().height;
}

// The fewest pixels by which a unit of the course rises in the frame, over any knot of the look-ahead.
float least_spread(const Landscape& landscape, const Space& space, const rb::Projection& projection) {
  const auto row_of = [&](Distance distance) {
    return projection.project(space.point(0, landscape.course(0, distance).y, distance))
        .value_or(rb::Projected{})
        .y;
  };
  float least = 1000;
  for (int ahead = 0; ahead + knot_spacing < look_ahead_distance; ++ahead)
    least = std::min(
        least, (row_of(space.here() + ahead) - row_of(space.here() + ahead + knot_spacing)) / knot_spacing);
  return least;
}

// Flies through the song, in the narrowest frame there is.
void expect_clear_view(rb::Song song, Difficulty difficulty, SongTime look_ahead) {
  Ride ride(std::move(song), difficulty);
  const ViewOptions options{.look_ahead = look_ahead};
  const Landscape landscape(ride.song, ride.level, look_ahead);
  ASSERT_LE(steepest_slope(ride, landscape), 1.001F);
  Flight flight(ride.level, landscape, options);
  constexpr int steps_per_frame = 24;
  while (ride.now < std::min<SongTime>(ride.outline.end(), ride.outline.start() + 2min)) {
    ride.play(steps_per_frame);
    flight.follow(ride.state, ride.now, seconds(rb::Steps{steps_per_frame}));
    const rb::Camera camera = flight.camera({320, 240});
    const rb::Projection projection(camera, {320, 240});
    const Space space(landscape, landscape.distance_at(ride.now), camera.eye);
    ASSERT_GT(least_spread(landscape, space, projection), 0) << seconds(ride.now);
    ASSERT_TRUE(is_in_frame(projection, flight.ground())) << "the ship at " << seconds(ride.now);
    for (int gem = ride.judge.first_from(ride.now); ride.judge.is_due(gem, ride.now + 1s); ++gem) {
      const Target& target = ride.level.gems()[gem];
      const Distance distance = landscape.distance_at(target.time);
      const Profile under = landscape.profile(ride.level.ribbon_of_gem(gem), distance);
      const rb::Vec3 middle = space.point(under.lane_x(target.lane), under.y + gem_hover, distance);
      ASSERT_TRUE(is_in_frame(projection, middle)) << "gem " << gem << " at " << seconds(ride.now);
      ASSERT_FALSE(is_hidden(ride, landscape, space, camera.eye, middle))
          << "gem " << gem << " at " << seconds(ride.now);
    }
  }
}

TEST(Landscape, KeepsEveryGemInSightForItsLastSecondInRandomSongs) {
  for (int seed = 0; seed < 60; ++seed) {
    SCOPED_TRACE(seed);
    expect_clear_view(random_song(seed), static_cast<Difficulty>(seed % 4), look_aheads[seed % 3]);
  }
}

TEST(Landscape, KeepsEveryGemInSightForItsLastSecondInRealSongs) {
  const std::vector files = test::packaged_songs();
  if (files.empty()) GTEST_SKIP() << "RASTERBEAT_SONGS is not set";
  for (std::size_t index = 0; index < files.size(); ++index) {
    SCOPED_TRACE(files[index]);
    expect_clear_view(rb::read_song(test::bytes_of(files[index]), files[index].string()),
                      static_cast<Difficulty>(index % 4), look_aheads[index % 3]);
  }
}

// A tune of a note a second, over chords that go the other way and a bass that only climbs.
TEST(Landscape, FollowsTheTopLineOfEachPart) {
  const std::array tune{72, 76, 79, 84, 81, 77, 74, 72, 79, 74, 83, 76};
  std::vector<rb::Note> notes;
  for (int index = 0; index < std::ssize(tune); ++index) {
    notes.push_back(note(1s * index, 1s, 0, tune[index]));
    notes.push_back(note(1s * index + 400ms, 300ms, 0, 135 - tune[index]));
    notes.push_back(note(1s * index, 1s, 1, 30 + index));
  }
  const Ride ride(song_of(notes), Difficulty::easy);
  ASSERT_EQ(ride.level.legs.size(), 1U);
  const Landscape landscape(ride.song, ride.level, 1500ms);
  const int carrier = ride.level.legs[0].ribbon;
  const auto height = [&](int ribbon, int index) {
    return landscape.profile(ribbon, landscape.distance_at(1s * index + 500ms)).y;
  };
  const float per_semitone = (height(carrier, 3) - height(carrier, 0)) / 12;
  EXPECT_GT(per_semitone, 0.2F);
  for (int index = 1; index < std::ssize(tune); ++index) {
    EXPECT_NEAR((height(carrier, index) - height(carrier, 0)) / per_semitone, tune[index] - tune[0], 1)
        << index;
    EXPECT_GT(height(1 - carrier, index), height(1 - carrier, index - 1)) << index;
  }
}

TEST(Landscape, RaisesADrumRibbonAtEachHit) {
  std::vector<rb::Note> notes;
  for (int index = 0; index < 10; ++index) {
    notes.push_back(note(1s * index, 1s, 0, 80));
    notes.push_back(note(1s * index, 1s, 1, 36));
  }
  Ride ride(song_of(notes), Difficulty::easy);
  ride.song.parts[1].role = rb::Role::drums;
  const Landscape landscape(ride.song, ride.level, 1500ms);
  const int drums = ride.outline.parts[0] == 1 ? 0 : 1;
  const auto height = [&](SongTime time) { return landscape.profile(drums, landscape.distance_at(time)).y; };
  for (int index = 1; index < 9; ++index) EXPECT_GT(height(1s * index), height(1s * index + 500ms) + 0.5F);
}

TEST(Space, IsAsExactAfterTwoHoursAsAtTheStart) {
  const Ride ride(random_song(1), Difficulty::normal);
  const Space space(Landscape(ride.song, ride.level, 600ms), 7200.0 * 40, {0, 6, -7});
  const rb::Vec3 point = space.point(1, 2, space.here() + 0.001);
  EXPECT_NEAR(point.x, 1, 1e-6);
  EXPECT_NEAR(point.z, 0.001, 1e-6);
}

TEST(Flight, KeepsItsDistanceThroughHillsAndLeaps) {
  const std::filesystem::path path = test::project_path("assets/songs/night-ferry.mid");
  Ride ride(rb::read_song(test::bytes_of(path), path.string()), Difficulty::normal);
  ASSERT_GT(ride.level.legs.size(), 1U);
  const ViewOptions options;
  const Landscape landscape(ride.song, ride.level, options.look_ahead);
  Flight flight(ride.level, landscape, options);
  while (ride.now < ride.outline.end()) {
    ride.play(12);
    flight.follow(ride.state, ride.now, seconds(rb::Steps{12}));
    const rb::Projection projection(flight.camera({640, 360}), {640, 360});
    ASSERT_NEAR(projection.project(flight.ground()).value_or(rb::Projected{}).pixels_per_unit, 42, 5)
        << seconds(ride.now);
  }
}

TEST(Flight, EasesIntoALaneInSixtyMillisecondsAndBanksThatWay) {
  const Ride ride(random_song(1), Difficulty::normal);
  const ViewOptions options;
  const Landscape landscape(ride.song, ride.level, options.look_ahead);
  Flight flight(ride.level, landscape, options);
  flight.follow({.lane = 2}, ride.now, 10);
  const float start = flight.ground().x;
  flight.follow({.lane = 3}, ride.now + 10ms, 0.01F);
  EXPECT_LT(flight.ground().x - start, 0.5F);
  EXPECT_GT(flight.bank(), 0);
  flight.follow({.lane = 3}, ride.now + 60ms, 0.05F);
  EXPECT_NEAR(flight.ground().x - start, 1, 0.06F);
}

}  // namespace
}  // namespace game::ride
