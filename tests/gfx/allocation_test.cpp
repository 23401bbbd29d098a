#include <gtest/gtest.h>

#include "rasterbeat/gfx/blit.hpp"
#include "rasterbeat/gfx/convert.hpp"
#include "rasterbeat/gfx/display.hpp"
#include "rasterbeat/gfx/font.hpp"
#include "rasterbeat/gfx/shapes.hpp"
#include "support/allocations.hpp"

TEST(Frame, AllocatesNothingOnceWarm) {
  rb::Surface frame({320, 240});
  const rb::Sprite sprite(rb::Surface({128, 16}, 7), 0);
  std::vector<std::uint32_t> wide(320);
  const auto draw = [&] {
    rb::fill_gradient(frame, {0, 0, 320, 240}, 0, 0xFFFF);
    rb::draw_circle(frame, {9, 9}, 30, {7, 50});
    rb::draw_line(frame, {}, {300, 200}, 7);
    rb::blit(frame, sprite, {});
    rb::blit_scaled(frame, sprite, {0, 0, 300, 99}, {.fade = 10});
    rb::blit_rotated(frame, sprite, {0, 0, 300, 99}, 30);
    rb::draw_text(frame, "Съешь \xFF", {}, {.font = &rb::large_font(), .scale = 2, .outline = 0});
    rb::draw_text(frame, rb::ZeroPadded(1, 20), {});
    for (const std::string_view name : rb::display_names) rb::quantise(frame, rb::display_named(name));
    rb::to_xrgb8888({wide.data(), 320, 1, 320}, frame);
  };
  EXPECT_GT(test::count_allocations([&] { frame = rb::Surface({320, 240}); }), 0);
  draw();
  EXPECT_EQ(test::count_allocations(draw), 0);
}
