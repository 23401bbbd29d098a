#include "modes/ride/view.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <cstdlib>
#include <set>

#include "hud/pen.hpp"
#include "modes/ride/art.hpp"
#include "modes/ride/light.hpp"
#include "rasterbeat/io/image.hpp"
#include "rides.hpp"
#include "support/files.hpp"
#include "support/sight.hpp"

namespace game::ride {
namespace {

using Pixels = std::vector<rb::Color>;

bool is_green(rb::Color color) {
  const auto [red, green, blue] = rb::channels(color);
  return green > red + 60 && green > blue + 60;
}

bool is_red(rb::Color color) {
  const auto [red, green, blue] = rb::channels(color);
  return red > 200 && green < 115 && blue < 105 && green < blue + 35;
}

Pixels pixels_of(const rb::Surface& image) {
  return {image.view().pixels, image.view().pixels + image.size().width * image.size().height};
}

class RideView : public testing::Test {
 protected:
  RideView() { setenv("RASTERBEAT_ASSETS", test::project_path("assets").c_str(), 1); }

  Pixels draw(View& view, const Ride& ride, SongTime now, rb::Color before = 0) const {
    rb::Surface frame(size, before);
    view.draw(frame, ride.state, {now, ride.judge, Pen(frame, rb::Display::rgb565)});
    return pixels_of(frame);
  }

  rb::Size size{320, 180};
};

std::vector<const Place*> all_places() {
  std::set<const Place*> places;
  for (std::uint64_t seed = 0; seed < 40; ++seed) places.insert(&place_of({.seed = rb::scramble(seed)}));
  return {places.begin(), places.end()};
}

TEST_F(RideView, KeepsGreenAndRedOutOfEachPlaceWhichHasAtMost32Colours) {
  ASSERT_EQ(all_places().size(), 4U);
  for (const Place* place : all_places()) {
    std::set<rb::Color> colors;
    for (const auto& file :
         std::filesystem::directory_iterator(test::project_path("assets/ride") / place->folder)) {
      const Pixels pixels = pixels_of(rb::load_image(file).pixels());
      colors.insert(pixels.begin(), pixels.end());
      if (file.path().stem() == "palette") continue;
      EXPECT_TRUE(std::ranges::none_of(pixels, is_green) && std::ranges::none_of(pixels, is_red))
          << file.path();
    }
    colors.erase(rb::rgb(0xFF00FF));
    EXPECT_LE(colors.size(), 32U);
  }
}

void expect_contrast(const Art& art, const test::Vision& vision) {
  for (const Hue hue : {Hue::gem, Hue::hazard}) {
    for (const rb::Color color : art[hue]) {
      EXPECT_GE(vision.contrast(color, art[Hue::deck][0]), 3) << vision.name;
      EXPECT_GE(vision.contrast(color, art[Hue::deck][1]), 3) << vision.name;
    }
  }
}

TEST_F(RideView, GivesGemsAndObstaclesThreeToOneContrastWithTheDeckAndTheirOutline) {
  for (const Place* place : all_places()) {
    for (const bool few_colours : {false, true})
      expect_contrast(Art(*place, {.few_colours = few_colours}), test::full_vision);
  }
}

TEST_F(RideView, HasGemsAndObstaclesThatEveryColourBlindPlayerTellsApart) {
  const Art art(place_of({}), {.colour_blind = true});
  for (const test::Vision& vision : test::colour_blindnesses) {
    expect_contrast(art, vision);
    for (const rb::Color gem : art[Hue::gem]) {
      for (const rb::Color hazard : art[Hue::hazard])
        EXPECT_GT(vision.difference(gem, hazard), 35) << vision.name;
    }
  }
}

TEST_F(RideView, ShowsAGemFromTheLookAheadUntilItIsDue) {
  const Ride ride(song_of({note(10s, 100ms, 0, 60), note(30s, 100ms, 0, 64)}), Difficulty::normal);
  for (const SongTime look_ahead : {600ms, 1400ms}) {
    View view(ride.song, ride.level, {.look_ahead = look_ahead});
    const auto green = [&](SongTime early) {
      return std::ranges::count_if(draw(view, ride, 10s - early), is_green);
    };
    EXPECT_EQ(green(2 * look_ahead), 0);
    const auto far = green(look_ahead);
    EXPECT_GT(far, 4);
    EXPECT_GT(green(look_ahead / 10), 3 * far);
  }
}

TEST_F(RideView, PaintsEveryPixelAndStandsStillInAPause) {
  for (const rb::Size shape :
       {rb::Size{160, 120}, rb::Size{420, 180}, rb::Size{640, 100}, rb::Size{120, 300}}) {
    size = shape;
    Ride ride(random_song(shape.width), Difficulty::hard);
    View view(ride.song, ride.level, {});
    while (ride.now < ride.outline.end()) {
      ride.play(500);
      const Pixels first = draw(view, ride, ride.now, 0);
      ASSERT_TRUE(first == draw(view, ride, ride.now, 0xFFFF))
          << shape.width << " at " << rb::to_seconds(ride.now);
    }
  }
}

// How many pixels differ a moment after an event, from the same frame without it.
class Answer : public RideView {
 protected:
  int changed_pixels(Event::Kind kind, bool reduced_motion) const {
    Ride ride(random_song(2), Difficulty::normal);
    View calm(ride.song, ride.level, {.reduced_motion = reduced_motion});
    View stirred(ride.song, ride.level, {.reduced_motion = reduced_motion});
    draw(calm, ride, ride.now);
    const Pixels without = draw(calm, ride, ride.now + 60ms);
    ride.judge.announce({kind, ride.now, 0, Grade::good});
    draw(stirred, ride, ride.now);
    ride.judge.clear_events();
    const Pixels with = draw(stirred, ride, ride.now + 60ms);
    int changed = 0;
    for (std::size_t index = 0; index < with.size(); ++index)
      changed += with[index] != without[index] ? 1 : 0;
    return changed;
  }
};

TEST_F(Answer, FollowsEveryEventAndIsSmallWithReducedMotion) {
  using enum Event::Kind;
  for (const Event::Kind kind : {hit, regrade, miss, stray, hurt, hold, bonus, leap, visit, carry}) {
    const int changed = changed_pixels(kind, true);
    EXPECT_GT(changed, 0) << static_cast<int>(kind);
    EXPECT_LT(changed, size.width * size.height / 20) << static_cast<int>(kind);
  }
  EXPECT_GT(changed_pixels(hurt, false), size.width * size.height / 10) << "a crash shakes the picture";
}

TEST(Light, IsAlikeInSectionsOfAKindAndDiffersBetweenKindsAndSongs) {
  Outline outline{.sections = {{0s, 10s, 0}, {10s, 20s, 1}, {20s, 30s, 0}}};
  const auto horizon = [&](SongTime time) { return light_at(outline, time, false).horizon; };
  const rb::Color verse = horizon(5s);
  EXPECT_EQ(horizon(-3s), verse);
  EXPECT_EQ(horizon(10s), verse);
  EXPECT_NE(horizon(15s), verse);
  EXPECT_EQ(horizon(25s), verse);
  outline.seed = 1;
  EXPECT_NE(horizon(5s), verse);
}

}  // namespace
}  // namespace game::ride
