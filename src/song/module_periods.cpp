#include <algorithm>
#include <functional>

#include "song/module_data.hpp"

namespace rb::tracker {
namespace {

constexpr int octave = 12;
constexpr int finetunes = 16;
using Periods = std::array<std::int16_t, pitch_count>;

// ProTracker's three octaves. They are a little off equal temperament, and songs are tuned to them.
constexpr std::array amiga_periods{856, 808, 762, 720, 678, 640, 604, 570, 538, 508, 480, 453,
                                   428, 404, 381, 360, 339, 320, 302, 285, 269, 254, 240, 226,
                                   214, 202, 190, 180, 170, 160, 151, 143, 135, 127, 120, 113};

constexpr int plain_period(int pitch) {
  int octaves = 0;
  for (; pitch < lowest_amiga_pitch; pitch += octave) --octaves;
  for (; pitch > highest_amiga_pitch; pitch -= octave) ++octaves;
  const int period = amiga_periods[pitch - lowest_amiga_pitch];
  return (octaves < 0 ? period << -octaves : period >> octaves) * period_unit;
}

// The lowest Amiga octave is tempered and rounded to whole periods, and the others follow from it.
constexpr int finetuned_period(int pitch, int finetune) {
  constexpr double eighth_of_a_semitone = 0.992805720491269;
  double period = 907;  // A semitone below the octave, where the lowest finetune is.
  for (int i = -8; i < pitch % octave * 8 + finetune; ++i) period *= eighth_of_a_semitone;
  const int rounded = (static_cast<int>(2 * period) + 1) / 2;
  return rounded * period_unit << lowest_amiga_pitch / octave >> pitch / octave;
}

constexpr auto tables = [] {
  std::array<Periods, finetunes> all{};
  for (int row = 0; row < finetunes; ++row) {
    for (int pitch = 0; pitch < pitch_count; ++pitch) {
      all[row][pitch] = row == 0 ? plain_period(pitch) : finetuned_period(pitch, finetune_of(row));
    }
  }
  return all;
}();

}  // namespace

int period_of(int pitch, int finetune) { return tables[finetune & (finetunes - 1)][pitch]; }

int nearest_pitch(int period, int finetune) {
  const Periods& table = tables[finetune & (finetunes - 1)];
  const int above =
      std::lower_bound(table.begin() + 1, table.end() - 1, period, std::greater()) - table.begin();
  return table[above - 1] - period <= period - table[above] ? above - 1 : above;
}

}  // namespace rb::tracker
