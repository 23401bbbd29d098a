#include "rasterbeat/gfx/palette.hpp"

#include <limits>

#include "gfx/bayer.hpp"
#include "rasterbeat/core/error.hpp"

namespace rb {
namespace {

/// A colour on axes along which equal steps look about equally large: brightness counts for more than hue.
struct Shade {
  int brightness = 0, redness = 0, blueness = 0;

  Shade operator-(Shade other) const {
    return {brightness - other.brightness, redness - other.redness, blueness - other.blueness};
  }
  int dot(Shade other) const {
    return brightness * other.brightness + redness * other.redness + blueness * other.blueness;
  }
};

Shade shade_of(Color color) {
  const auto [red, green, blue] = channels(color);
  const int brightness = (77 * red + 150 * green + 29 * blue) / 256;
  return {2 * brightness, (red - brightness) * 3 / 2, (blue - brightness) * 5 / 4};
}

/// The colours that dithering two of a palette's can give.
struct Line {
  std::uint8_t pair = 0;
  Shade start, along;
  int length_squared = 0;

  int share_nearest(Shade shade) const {
    const int reach = std::clamp((shade - start).dot(along), 0, length_squared);
    return (reach * bayer_levels + length_squared / 2) / std::max(length_squared, 1);
  }

  /// How far the mixture is from `shade`, plus a price for its grain, which grows as the two colours differ.
  std::int64_t cost(Shade shade) const {
    constexpr int grain_discount = 5;
    const Shade offset = shade - start;
    const std::int64_t share = share_nearest(shade), whole = bayer_levels;
    const std::int64_t miss = whole * whole * offset.dot(offset) - 2 * whole * share * offset.dot(along) +
                              share * share * length_squared;
    return miss + share * (whole - share) * length_squared / grain_discount;
  }
};

std::vector<Line> lines_between(std::span<const Color> colors) {
  std::vector<Line> lines;
  for (std::size_t first = 0; first < colors.size(); ++first) {
    for (std::size_t second = 0; second <= first; ++second) {
      // With the brighter colour always second, the pattern carries on where one pair gives way to the next.
      const bool rises = shade_of(colors[first]).brightness <= shade_of(colors[second]).brightness;
      const std::size_t dark = rises ? first : second, bright = rises ? second : first;
      const Shade start = shade_of(colors[dark]), along = shade_of(colors[bright]) - start;
      lines.push_back({static_cast<std::uint8_t>(dark | bright << 4), start, along, along.dot(along)});
    }
  }
  return lines;
}

const Line& cheapest(const std::vector<Line>& lines, Shade shade) {
  const Line* best = lines.data();
  std::int64_t lowest = std::numeric_limits<std::int64_t>::max();
  for (const Line& line : lines) {
    const std::int64_t cost = line.cost(shade);
    if (cost < lowest) best = &line;
    lowest = std::min(lowest, cost);
  }
  return *best;
}

}  // namespace

Palette::Palette(std::span<const Color> colors) : count_(colors.size()) {
  if (colors.empty() || colors.size() > max_colors) throw Error("a palette has from 1 to 16 colours");
  std::ranges::copy(colors, colors_.begin());
  recipes_.resize(1 << 16);
  const std::vector<Line> lines = lines_between(colors);
  // Colours that differ only in these bits share one search for a pair. The lowest of them is met first.
  constexpr int fine_bits = 0x0861, middle = 0x0020;
  std::vector<const Line*> chosen(recipes_.size());
  for (int color = 0; color < 1 << 16; ++color) {
    const Line*& line = chosen[color & ~fine_bits];
    if (!line) line = &cheapest(lines, shade_of(color | middle));
    recipes_[color] = {line->pair, static_cast<std::uint8_t>(line->share_nearest(shade_of(color)))};
  }
  for (std::size_t index = colors.size(); index-- > 0;)
    recipes_[colors[index]] = {static_cast<std::uint8_t>(index), 0};
}

}  // namespace rb
