#pragma once

#include <string>
#include <vector>

#include "rasterbeat/gfx/font.hpp"

namespace game {

/// A text with letters that the pixel fonts lack, and its room.
struct TextBox {
  std::string_view text;
  int line_height = 0;
  int width = 0, lines = 1;  ///< It is broken to fit these, and cut short with an ellipsis.
};

/// Sets text in the system's fonts, light on black. The result is as wide as the text, and whole lines high.
using Typesetter = rb::Surface (*)(const TextBox&);

/// The texts lately set, so that a warm frame only copies them.
class Lettering {
 public:
  explicit Lettering(Typesetter typesetter) : typesetter_(typesetter) {}

  bool takes(std::string_view text) const { return typesetter_ != nullptr && !rb::small_font().covers(text); }

  /// It lasts until the next call.
  rb::ConstSurfaceView mask(const TextBox& box);

  /// With the colour, outline and alignment of `style`. Returns the height.
  int draw(rb::SurfaceView frame, const TextBox& box, rb::Point at, const rb::TextStyle& style);

 private:
  struct Entry {
    std::string text;
    int line_height, width, lines;
    rb::Surface mask;
  };

  Typesetter typesetter_;
  std::vector<Entry> entries_;
};

}  // namespace game
