#pragma once

#include <vector>

#include "rasterbeat/gfx/surface.hpp"
#include "support/sight.hpp"

namespace test {

/// Measures a film against WCAG 2.2's general flash and red flash thresholds: no more than a quarter of any
/// 10 degree field, which is a third of the frame each way, may flash concurrently over three times in a
/// second.
///
/// Each pixel's transitions are found by itself. They are concurrent in two ways. Abrupt ones fall on the
/// same frame, whatever the pixels between them do. Gradual ones move the balance of a field's pixels,
/// however many frames that takes. Scenery that goes by is neither, until it is large or fast enough to
/// strobe.
class FlashMeter {
 public:
  static constexpr int frames_per_second = 60;
  static constexpr int limit = 25;

  FlashMeter() : tones_(1 << 16) {
    for (int color = 0; color < std::ssize(tones_); ++color) {
      const Light light = light_of(color), xyz = through(to_xyz, light);
      const double sum = xyz[0] + 15 * xyz[1] + 3 * xyz[2];
      if (sum == 0) continue;
      tones_[color] = {static_cast<float>(xyz[1]), static_cast<float>(4 * xyz[0] / sum),
                       static_cast<float>(9 * xyz[1] / sum),
                       light[0] >= 0.8 * (light[0] + light[1] + light[2])};
    }
  }

  void watch(rb::ConstSurfaceView frame) {
    std::array<Blocks, 2> general{}, red{};
    for (int y = 0; y < rows; ++y) {
      for (int x = 0; x < columns; ++x) {
        const Tone& tone = tones_[frame.at(x * frame.width / columns, y * frame.height / rows)];
        auto& [brightness, redness] = probes_[y * columns + x];
        if (general_.empty()) brightness.peak = redness.peak = tone;
        if (follow_luminance(brightness, tone)) ++general[brightness.way][y / block][x / block];
        if (follow_red(redness, tone)) ++red[redness.way][y / block][x / block];
      }
    }
    general_.push_back({fields_of(general[0]), fields_of(general[1])});
    red_.push_back({fields_of(red[0]), fields_of(red[1])});
  }

  /// The largest percentage of a field that has flashed more than three times in a second, rounded up.
  int general() const { return largest_share(general_); }
  int red() const { return largest_share(red_); }

 private:
  static constexpr int columns = 108, rows = 72, block = 4;  // Of probes.
  static constexpr int field_width = columns / block / 3, field_height = rows / block / 3;
  static constexpr int field_count = (2 * field_width + 1) * (2 * field_height + 1);

  // How many probes have made a transition.
  using Blocks = std::array<std::array<int, columns / block>, rows / block>;
  using Fields = std::array<int, field_count>;
  using Film = std::vector<std::array<Fields, 2>>;  // For each frame and way.

  struct Tone {
    float luminance = 0, u = 0.1978F, v = 0.4683F;  // Black has the chromaticity of white.
    bool saturated_red = false;
  };

  struct Swing {
    Tone peak;     // Or valley.
    int way = -1;  // Of the last transition: 0 down and 1 up.

    // `rise` is from the peak, and `large` whether that is enough. True at a transition.
    bool follow(const Tone& tone, float rise, bool large) {
      const int last = way, heading = rise > 0 ? 1 : 0;
      if (heading != way && !large) return false;
      way = heading;
      peak = tone;
      return way != last;
    }
  };

  static bool follow_luminance(Swing& swing, const Tone& tone) {
    const float rise = tone.luminance - swing.peak.luminance;
    return swing.follow(tone, rise,
                        std::abs(rise) >= 0.1F && std::min(tone.luminance, swing.peak.luminance) < 0.8F);
  }

  static bool follow_red(Swing& swing, const Tone& tone) {
    const float across = tone.u - swing.peak.u, up = tone.v - swing.peak.v;
    return swing.follow(
        tone, across,
        (tone.saturated_red || swing.peak.saturated_red) && across * across + up * up > 0.2F * 0.2F);
  }

  static Fields fields_of(const Blocks& blocks) {
    Fields fields{};
    int* field = fields.data();
    for (int top = 0; top <= 2 * field_height; ++top) {
      std::array<int, columns / block> strip{};
      for (int y = top; y < top + field_height; ++y) {
        for (int x = 0; x < 3 * field_width; ++x) strip[x] += blocks[y][x];
      }
      for (int x = 0, sum = 0; x < 3 * field_width; ++x) {
        sum += strip[x] - (x >= field_width ? strip[x - field_width] : 0);
        if (x + 1 >= field_width) *field++ = sum;
      }
    }
    return fields;
  }

  // The frames at which more than `area` probes turn, each time the other way.
  static std::vector<int> abrupt_turns(const Film& film, int field, int area) {
    std::vector<int> turns;
    for (int frame = 0, way = -1; frame < std::ssize(film); ++frame) {
      const int next = way >= 0 ? 1 - way : static_cast<int>(film[frame][1][field] > area);
      if (film[frame][next][field] <= area) continue;
      way = next;
      turns.push_back(frame);
    }
    return turns;
  }

  static std::vector<int> gradual_turns(const Film& film, int field, int area) {
    std::vector<int> turns;
    for (int frame = 0, way = -1, swing = 0; frame < std::ssize(film); ++frame) {
      const int rise = film[frame][1][field] - film[frame][0][field];
      swing = std::max(swing + (way < 0 ? rise : -rise), 0);
      if (swing <= area) continue;
      way = -way;
      swing = 0;
      turns.push_back(frame);
    }
    return turns;
  }

  // Seven turns are more than three flashes.
  static bool are_too_quick(const std::vector<int>& turns) {
    for (std::size_t last = 6; last < turns.size(); ++last) {
      if (turns[last] - turns[last - 6] < frames_per_second) return true;
    }
    return false;
  }

  static int largest_share(const Film& film) {
    int percent = 0;
    for (int field = 0; field < field_count; ++field) {
      const auto flashes = [&] {
        const int area = percent * columns * rows / 900;
        return are_too_quick(abrupt_turns(film, field, area)) ||
               are_too_quick(gradual_turns(film, field, area));
      };
      while (percent < 100 && flashes()) ++percent;
    }
    return percent;
  }

  std::vector<Tone> tones_;
  std::vector<std::array<Swing, 2>> probes_{std::size_t{columns} * rows};
  Film general_, red_;
};

}  // namespace test
