// What each display mode adds to a frame, beside a memset of that frame.
#include <cstring>
#include <string>

#include "harness.hpp"
#include "rasterbeat/core/random.hpp"
#include "rasterbeat/gfx/blit.hpp"
#include "rasterbeat/gfx/display.hpp"
#include "rasterbeat/gfx/shapes.hpp"

namespace {

/// Gradients under translucent discs: thousands of colours, as a fogged scene has.
rb::Surface scene(rb::Size size) {
  rb::Surface frame(size);
  rb::Random random;
  rb::fill_gradient(frame, frame.view().bounds(), rb::rgb(0x102060), rb::rgb(0xFFB070));
  for (int i = 0; i < 300; ++i) {
    const rb::Point centre = {random.below(size.width), random.below(size.height)};
    rb::fill_circle(frame, centre, random.below(size.width / 10), {rb::rgb(random.next()), 60});
  }
  return frame;
}

}  // namespace

int main(int argc, char** argv) {
  bench::Group group("display", argc, argv);
  for (const std::string_view name : rb::display_names) {
    const rb::Display display = rb::display_named(name);
    if (!rb::frame_size(display)) continue;
    const rb::Surface drawn = scene(*rb::frame_size(display));
    rb::Surface frame(drawn.size());
    // A frame that is already quantised would be easier, so our time includes copying in a fresh one.
    const auto quantise = [&] {
      rb::blit(frame, drawn, {});
      rb::quantise(frame, display);
    };
    const std::size_t bytes = sizeof(rb::Color) * frame.size().width * frame.size().height;
    group.compare(std::string(name), quantise,
                  {{"memset", [&] { std::memset(frame.view().pixels, 1, bytes); }}});
  }
}
