#include "modes/raid/view.hpp"

#include <gtest/gtest.h>

#include <cmath>
#include <numbers>

#include "hud/pen.hpp"
#include "modes/raid/raid.hpp"
#include "rasterbeat/io/assets.hpp"
#include "rules/playthrough.hpp"
#include "support/files.hpp"

namespace game::raid {
namespace {

// The glasshouse, which is mostly green, drawn at each size in turn. Returns the last frame.
std::vector<rb::Color> drawn(const ViewOptions& options, std::initializer_list<rb::Size> sizes) {
  setenv("RASTERBEAT_ASSETS", test::project_path("assets").c_str(), 1);
  Playthrough game(mode, {.map = mode.maps.read(rb::asset_path("raid/3-glasshouse.tmj").string())});
  const rb::Song song;
  game.world().open_view(song, options);
  rb::Surface frame;
  for (const rb::Size size : sizes) {
    frame = rb::Surface(size);
    const Pen pen(frame, rb::Display::rgb565, options.colour_blind);
    game.world().draw(frame, {game.now(), game.judge(), pen});
  }
  return {frame.view().row(0), frame.view().row(frame.size().height)};
}

TEST(View, DrawsAlikeWhateverSizeCameBefore) {
  EXPECT_EQ(drawn({}, {{840, 360}, {160, 120}, {361, 641}, {640, 360}}), drawn({}, {{640, 360}}));
}

TEST(View, SeesItsFieldOfViewAcrossFourByThree) {
  for (const int degrees : {50, 66, 110}) {
    rb::Raycaster raycaster;
    rb::Surface frame({320, 240});
    raycaster.draw(frame, {.zoom = zoom_for(frame.size(), {.field_of_view = degrees})});
    const float aside = std::tan(static_cast<float>(degrees) * std::numbers::pi_v<float> / 360);
    EXPECT_NEAR(raycaster.project(1, aside, 0).value_or(rb::RayProjection{}).x, 320, 0.1);
  }
  EXPECT_NE(drawn({.field_of_view = 90}, {{320, 240}}), drawn({}, {{320, 240}}));
}

TEST(View, ShowsAColourBlindPlayerNoGreen) {
  const auto greens = [](bool colour_blind) {
    return std::ranges::count_if(drawn({.colour_blind = colour_blind}, {{640, 360}}), [](rb::Color color) {
      const auto [red, green, blue] = rb::channels(color);
      return green > std::max(red, blue) + 16;
    });
  };
  EXPECT_GT(greens(false), 10'000);
  EXPECT_EQ(greens(true), 0);
}

}  // namespace
}  // namespace game::raid
