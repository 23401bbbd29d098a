// WCAG's 3:1, between targets or hazards and what they are seen against, measured in frames.
#include <gtest/gtest.h>

#include "filming.hpp"
#include "modes/modes.hpp"
#include "modes/raid/art.hpp"
#include "modes/ride/level.hpp"
#include "support/outlines.hpp"
#include "support/sight.hpp"

namespace game {
namespace {

using Patch = std::vector<rb::Point>;
constexpr std::array<rb::Point, 4> sides{{{1, 0}, {-1, 0}, {0, 1}, {0, -1}}};

// Those that come after a pause, when the sparks of the last have cleared.
std::vector<SongTime> target_times(const Outline& outline) {
  std::vector<SongTime> times;
  for (int target = 1; target < std::ssize(outline.chart.targets); ++target) {
    const SongTime time = outline.chart.targets[target].time;
    if (time > outline.hold_end(target - 1) + 430ms) times.push_back(time);
  }
  return times;
}

std::vector<SongTime> obstacle_times(const Outline& outline) {
  std::vector<SongTime> times;
  for (const ride::Thing& obstacle : ride::build_level(outline).obstacles) times.push_back(obstacle.time);
  return times;
}

struct Thing {
  const char* name;
  std::string_view mode;
  bool (*has_hue)(rb::Channels);
  std::vector<SongTime> (*times)(const Outline&) = target_times;
  bool outlined = false;  ///< It is a thin line over the whole scene, so its own dark edge is its ground.
};

// The part of a frame below the sky, in which things of one hue are looked for.
struct Search {
  rb::ConstSurfaceView frame;
  Thing thing;

  bool holds(int x, int y) const { return x >= 0 && y >= 0 && x < frame.width && y < frame.height; }
  bool is_own(int x, int y) const { return thing.has_hue(rb::channels(frame.at(x, y))); }

  Patch largest_patch() const {
    Patch largest;
    std::vector<char> found(std::size_t{1} * frame.width * frame.height);
    for (int index = 0; index < std::ssize(found); ++index) {
      Patch patch;
      const auto take = [&](int x, int y) {
        if (holds(x, y) && std::exchange(found[y * frame.width + x], 1) == 0 && is_own(x, y))
          patch.push_back({x, y});
      };
      take(index % frame.width, index / frame.width);
      for (std::size_t next = 0; next < patch.size();) {
        const rb::Point at = patch[next++];
        for (const rb::Point side : sides) take(at.x + side.x, at.y + side.y);
      }
      if (patch.size() > largest.size()) largest = patch;
    }
    return largest;
  }

  // A border round the patch's box, half as wide as the box's shorter side.
  Patch ground_of(const Patch& patch) const {
    Patch ground;
    const auto [left, right] = std::ranges::minmax(patch, {}, &rb::Point::x);
    const auto [top, bottom] = std::ranges::minmax(patch, {}, &rb::Point::y);
    const int border = std::max(std::min(right.x - left.x, bottom.y - top.y) / 2, 6);
    for (int y = top.y - border; y <= bottom.y + border; ++y) {
      for (int x = left.x - border; x <= right.x + border; ++x) {
        if ((x < left.x || x > right.x || y < top.y || y > bottom.y) && holds(x, y) && !is_own(x, y))
          ground.push_back({x, y});
      }
    }
    return ground;
  }

  Patch edge_of(const Patch& patch) const {
    Patch edge;
    for (const rb::Point at : patch) {
      for (const auto [dx, dy] : sides) {
        if (holds(at.x + dx, at.y + dy) && !is_own(at.x + dx, at.y + dy))
          edge.push_back({at.x + dx, at.y + dy});
      }
    }
    return edge;
  }

  rb::Color median_of(const Patch& patch) const {
    std::vector<std::pair<double, rb::Color>> ranked;
    for (const auto [x, y] : patch)
      ranked.emplace_back(test::full_vision.xyz(frame.at(x, y))[1], frame.at(x, y));
    std::ranges::nth_element(ranked, ranked.begin() + std::ssize(ranked) / 2);
    return ranked[ranked.size() / 2].second;
  }
};

class Contrast : public testing::TestWithParam<Thing> {};

// The nearest one is measured shortly before it is due, in every place and light.
TEST_P(Contrast, IsThreeToOneAgainstTheGround) {
  setenv("RASTERBEAT_ASSETS", test::project_path("assets").c_str(), 1);
  constexpr std::size_t smallest_thing = 40;
  constexpr int tallest_thing = 64;
  const Thing& thing = GetParam();
  const rb::Song song = test::song_at(test::project_path("assets/songs/night-ferry.mid"));
  Outline outline = test::outline_of(song, Difficulty::easy);
  for (int index = 0; index < std::ssize(outline.sections); ++index) outline.sections[index].kind = index;
  int measured = 0;
  for (int place = 0; place < 5; ++place) {
    outline.seed = std::uint64_t{1031} * place;
    Filming filming(mode_named(thing.mode), song, outline, {.size = {640, 400}}, BotKind::perfect);
    const std::vector<SongTime> times = thing.times(outline);
    for (std::size_t index = place; index < times.size(); index += 1 + times.size() / 20) {
      const SongTime time = times[index] - 350ms;
      const Search search{filming.at(time).part({0, 130, 640, 270}), thing};
      Patch patch = search.largest_patch();
      if (patch.size() < smallest_thing) continue;
      // Of a long hold, only its start.
      const int foot = std::ranges::max(patch, {}, &rb::Point::y).y;
      if (!thing.outlined) std::erase_if(patch, [&](rb::Point at) { return at.y < foot - tallest_thing; });
      const Patch ground = thing.outlined ? search.edge_of(patch) : search.ground_of(patch);
      EXPECT_GE(test::full_vision.contrast(search.median_of(patch), search.median_of(ground)), 3)
          << "seed " << outline.seed << " at " << rb::to_seconds(time) << ", x " << patch[0].x;
      ++measured;
    }
  }
  EXPECT_GT(measured, 25);
}

// They stand before any wall, so their own dark edge is their ground.
TEST(RaidContrast, EnemiesAndBoltsAreThreeToOneAgainstTheirEdge) {
  setenv("RASTERBEAT_ASSETS", test::project_path("assets").c_str(), 1);
  const raid::Art art({}, false);
  std::vector<rb::SpriteView> pictures;
  constexpr int living_frames = 11;
  for (int cell = 0; cell < 3 * raid::Art::enemy_frames; ++cell) {
    if (cell % raid::Art::enemy_frames < living_frames)
      pictures.push_back(art.enemies.cell(raid::Art::cell_size, cell));
  }
  for (int frame = 0; frame < raid::Art::loop_frames; ++frame)
    pictures.push_back(art.things.cell(raid::Art::cell_size, raid::Art::first_bolt + frame));
  for (const rb::SpriteView& picture : pictures) {
    const Search search{picture.pixels, {}};
    const auto is_solid = [&](int x, int y) {
      return search.holds(x, y) && picture.pixels.at(x, y) != picture.key;
    };
    Patch body, edge;
    for (int index = 0; index < picture.pixels.width * picture.pixels.height; ++index) {
      const int x = index % picture.pixels.width, y = index / picture.pixels.width;
      const bool inside =
          std::ranges::all_of(sides, [&](rb::Point to) { return is_solid(x + to.x, y + to.y); });
      if (is_solid(x, y)) (inside ? body : edge).push_back({x, y});
    }
    EXPECT_GE(test::full_vision.contrast(search.median_of(body), search.median_of(edge)), 3)
        << "picture " << &picture - pictures.data();
  }
}

bool is_green(rb::Channels color) { return color.green > color.red + 60 && color.green > color.blue + 60; }
bool is_red(rb::Channels color) {
  return color.red > 240 && color.green < 115 && std::abs(color.green - color.blue) < 35;
}
bool is_pink(rb::Channels color) {
  return color.red > 170 && color.red > color.blue + 35 && color.blue > color.green + 30;
}
bool is_cyan(rb::Channels color) { return color.red < 60 && color.green > 220 && color.blue > 230; }

INSTANTIATE_TEST_SUITE_P(
    , Contrast,
    testing::Values(Thing{"gems", "ride", is_green}, Thing{"obstacles", "ride", is_red, obstacle_times},
                    Thing{"pads", "bounce", is_pink}, Thing{"rings", "raid", is_cyan, target_times, true},
                    Thing{"hazards", "hop", is_red}),
    [](const auto& thing) { return std::string(thing.param.mode) + "_" + thing.param.name; });

}  // namespace
}  // namespace game
