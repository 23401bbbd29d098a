// A program that only draws: it prints a disc.

#include <cstdio>
#include <rasterbeat/gfx/shapes.hpp>

int main() {
  rb::Surface frame({5, 5});
  rb::fill_circle(frame, {2, 2}, 2, rb::rgb(0xFFFFFF));
  for (int y = 0; y < 5; ++y) {
    for (int x = 0; x < 5; ++x) std::putchar(frame.view().at(x, y) == 0xFFFF ? '#' : '.');
    std::putchar('\n');
  }
}
