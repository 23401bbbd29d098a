#include "modes/raid/flash_guard.hpp"

#include <algorithm>
#include <cmath>

#include "rasterbeat/gfx/shapes.hpp"

namespace game::raid {
namespace {

constexpr rb::Color dusk = rb::rgb(0x1C1838);
constexpr int white_light = 4000, least_change = white_light / 11;  // The rule's tenth, less any rounding.
// Of a field: the rule's 25, less what falls between probes or is drawn later.
constexpr int large_percent = 19;
constexpr SongTime lift_for_each_percent = 16ms;
constexpr int dimming_step = 16, deepest_dimming = 80;  // At which white is too dark to flash.

// Relative luminance, for each of 64 levels of a channel that is seen through `dimming`.
class Eye {
 public:
  explicit Eye(int dimming) {
    static const auto linear = [] {
      std::array<float, 256> table{};
      for (int level = 0; level < 256; ++level)
        table[level] = white_light * std::pow((static_cast<float>(level) / 255 + 0.055F) / 1.055F, 2.4F);
      return table;
    }();
    const rb::Channels veil = rb::channels(dusk);
    for (int level = 0; level < 64; ++level) {
      const auto light = [&](int behind, float share) {
        return static_cast<std::int16_t>(
            share * linear[(level * 255 / 63 * (100 - dimming) + behind * dimming) / 100]);
      };
      red_[level] = light(veil.red, 0.2126F);
      green_[level] = light(veil.green, 0.7152F);
      blue_[level] = light(veil.blue, 0.0722F);
    }
  }

  int operator()(rb::Color color) const {
    return red_[color >> 10 | 1] + green_[color >> 5 & 63] + blue_[(color << 1 | 1) & 63];
  }

 private:
  std::array<std::int16_t, 64> red_{}, green_{}, blue_{};
};

}  // namespace

bool FlashGuard::Watch::allows(rb::ConstSurfaceView frame, int dimming, SongTime now) {
  const Eye eye(dimming);
  // Falls are counted in the low half of a word, and rises in the high half. The sums run down and across.
  std::array<std::array<std::uint32_t, blocks_across + 1>, blocks_down + 1> sums{};
  for (int y = 0; y < rows; ++y) {
    const rb::Color* const row = frame.row((2 * y + 1) * frame.height / (2 * rows));
    for (int x = 0; x < columns; ++x) {
      const int probe = y * columns + x, light = eye(row[(2 * x + 1) * frame.width / (2 * columns)]);
      const int back = rising[probe] != 0 ? peaks[probe] - light : light - peaks[probe];
      const bool turns = back >= least_change;
      peaks[probe] = static_cast<std::int16_t>(turns || back < 0 ? light : peaks[probe]);
      rising[probe] ^= turns;
      sums[y / block + 1][x / block + 1] += turns << 16 * rising[probe];
    }
  }
  for (int y = 0; y < blocks_down; ++y) {
    for (int x = 0; x < blocks_across; ++x)
      sums[y + 1][x + 1] += sums[y][x + 1] + sums[y + 1][x] - sums[y][x];
  }

  constexpr int large = field_width * field_height * block * block * large_percent / 100;
  // Seven turns in a second are too many. Dimming can stop only a rise, so none may be the sixth.
  bool allowed = true;
  const auto turn = [&](Turns& turns) {
    allowed &= !turns.rises || now - turns.times.back() > 1s;
    std::shift_right(turns.times.begin(), turns.times.end(), 1);
    turns.times[0] = now;
    turns.rises = !turns.rises;
  };
  for (int index = 0; index < std::ssize(fields); ++index) {
    const int x = index % (2 * field_width + 1), y = index / (2 * field_width + 1);
    const std::uint32_t both = sums[y + field_height][x + field_width] + sums[y][x] -
                               sums[y][x + field_width] - sums[y + field_height][x];
    const int rises = static_cast<int>(both >> 16), falls = static_cast<int>(both & 0xFFFF);
    Field& field = fields[index];
    if ((field.abrupt.rises ? rises : falls) > large) turn(field.abrupt);
    field.swing = std::max(0, field.swing + (field.gradual.rises ? rises - falls : falls - rises));
    if (field.swing <= large) continue;
    field.swing = 0;
    turn(field.gradual);
  }
  return allowed;
}

void FlashGuard::protect(rb::SurfaceView frame, SongTime now) {
  if (frame.width < 1 || frame.height < 1) return;
  if (now < seen_ || frame.size() != size_) *this = {};
  seen_ = now;
  size_ = frame.size();
  int dimming =
      depth_ - static_cast<int>(std::clamp<std::int64_t>((now - dimmed_) / lift_for_each_percent, 0, depth_));
  for (const Watch before = watch_; !watch_.allows(frame, dimming, now) && dimming < deepest_dimming;
       watch_ = before) {
    depth_ = dimming = std::min(dimming + dimming_step, deepest_dimming);
    dimmed_ = now;
  }
  if (dimming > 0) rb::fill(frame, {dusk, 100 - dimming});
}

}  // namespace game::raid
