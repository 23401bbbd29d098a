#pragma once

#include <fmt/core.h>

#include <algorithm>
#include <array>

#include "hud/lettering.hpp"
#include "rasterbeat/gfx/display.hpp"
#include "rasterbeat/gfx/font.hpp"
#include "rasterbeat/gfx/shapes.hpp"

namespace game {

/// A short formatted line that needs no allocation.
class Line {
 public:
  template <class... Values>
  explicit Line(fmt::format_string<const Values&...> format, const Values&... values) {
    print(format, fmt::make_format_args(values...));
  }
  operator std::string_view() const { return {text_.data(), length_}; }

 private:
  void print(fmt::string_view format, fmt::format_args values);

  std::array<char, 80> text_{};
  std::size_t length_ = 0;
};

/// The colours of the HUD, which each display shows without dithering.
struct Inks {
  rb::Color text, dim, gold, cool, fresh, danger, shade;
};

enum class Type : std::uint8_t { small, large, huge };

/// The game's one type style, sized for a frame of 160x120 or more.
class Pen {
 public:
  Pen(rb::SurfaceView frame, rb::Display display, bool colour_blind = false, Lettering* lettering = nullptr);

  /// Returns the height of the line. Text that is wider than `room`, or than the frame, is cut short.
  int write(std::string_view text, rb::Point at, Type type, rb::Color color,
            rb::Align align = rb::Align::left, int room = 1 << 20) const;
  int write_centred(std::string_view text, int y, Type type, rb::Color color) const {
    return write(text, {frame.width / 2, y}, type, color, rb::Align::centre);
  }
  /// Small type, broken at spaces, in as many lines as `area` holds. Returns their height.
  int write_wrapped(std::string_view text, rb::Rect area, rb::Color color) const;
  int wrapped_height(std::string_view text, int width) const;

  rb::Size measure(std::string_view text, Type type) const;
  int line_height(Type type) const { return rb::measure_text("", style(type)).height; }

  /// Filled to `part` of `whole`.
  void bar(rb::Rect area, std::int64_t part, std::int64_t whole, rb::Color color) const;
  void shade(rb::Rect area) const;

  const rb::SurfaceView frame;
  const Inks& inks;
  const bool compact;  ///< There is no room for the large font.
  const int unit;      ///< Frame pixels to a font pixel.
  const int margin;

 private:
  rb::TextStyle style(Type type) const;
  bool foreign(std::string_view text) const { return lettering_ != nullptr && lettering_->takes(text); }
  std::string_view take_line(std::string_view& text, int width) const;

  bool translucent_;
  Lettering* lettering_;
};

}  // namespace game
