#pragma once

#include <algorithm>
#include <cmath>
#include <cstdint>
#include <numbers>
#include <numeric>
#include <string>
#include <vector>

#include "rasterbeat/audio/player.hpp"

namespace test {

using File = std::vector<std::uint8_t>;

/// At speed 6 and tempo 125.
inline constexpr int tick_frames = 960, row_frames = 6 * tick_frames;

struct Instrument {
  std::vector<std::int8_t> data;
  int loop_start = 0, loop_length = 0;
  int volume = 64, finetune = 0;
};

/// One turn of a sine in 32 samples, looped: 259 Hz at period 428.
inline Instrument sine() {
  Instrument wave{.loop_length = 32};
  for (int i = 0; i < 32; ++i) wave.data.push_back(std::lround(100 * std::sin(i * std::numbers::pi / 16)));
  return wave;
}

/// A constant level that plays once.
inline Instrument block(int length) { return {.data = std::vector<std::int8_t>(length, 100)}; }

/// As a tracker shows it: the effect 0xC20 sets the volume to 32. Rows count on through the patterns.
struct Entry {
  int row = 0, channel = 0, period = 0, sample = 0, effect = 0;
};

/// Writes a ProTracker module.
struct Mod {
  std::vector<Entry> entries;
  std::vector<Instrument> instruments{sine()};
  std::vector<int> orders{0};
  int restart = 0x7F;
  std::string signature = "M.K.";  ///< Without one, it is a Soundtracker module of 15 samples.
  int channels = 4;
  std::vector<int> unplayed_orders;
  int patterns = 0;  ///< By default, all that the orders name.

  File file() const {
    File bytes(20);
    const auto words = [&](std::size_t size) {
      bytes.insert(bytes.end(), {std::uint8_t(size >> 9), std::uint8_t(size >> 1)});
    };
    for (std::size_t i = 0; i < (signature.empty() ? 15 : 31); ++i) {
      const Instrument instrument = i < instruments.size() ? instruments[i] : Instrument{.volume = 0};
      bytes.resize(bytes.size() + 22);
      words(instrument.data.size());
      bytes.insert(bytes.end(), {std::uint8_t(instrument.finetune & 15), std::uint8_t(instrument.volume)});
      words(instrument.loop_start);
      words(std::max(instrument.loop_length, 2));
    }
    bytes.insert(bytes.end(), {std::uint8_t(orders.size()), std::uint8_t(restart)});
    std::vector<int> table = orders;
    table.insert(table.end(), unplayed_orders.begin(), unplayed_orders.end());
    table.resize(128);
    bytes.insert(bytes.end(), table.begin(), table.end());
    bytes.insert(bytes.end(), signature.begin(), signature.end());
    const std::size_t first_cell = bytes.size();
    bytes.resize(first_cell + (patterns > 0 ? patterns : std::ranges::max(table) + 1) * 256 * channels);
    for (const auto& [row, channel, period, sample, effect] : entries) {
      const int cell[] = {(sample & 0xF0) | period >> 8, period & 255, (sample & 15) << 4 | effect >> 8,
                          effect & 255};
      std::ranges::copy(cell, &bytes.at(first_cell + 4 * (row * channels + channel)));
    }
    for (const Instrument& instrument : instruments)
      bytes.insert(bytes.end(), instrument.data.begin(), instrument.data.end());
    return bytes;
  }

  rb::Song song(std::string_view name = "test.mod") const { return rb::read_song(file(), name); }
};

/// Writes a FastTracker module of two channels and one pattern of 64 rows. An entry's `period` is the note:
/// 49 plays a sample at its own rate, and 97 releases it.
inline File xm_file(const std::vector<Entry>& entries, const std::vector<Instrument>& instruments,
                    int orders = 1) {
  File bytes;
  const auto text = [&](std::string words, std::size_t size) {
    words.resize(size);
    bytes.insert(bytes.end(), words.begin(), words.end());
  };
  const auto numbers = [&](int size, std::initializer_list<std::int64_t> values) {
    for (const std::int64_t value : values) {
      for (int i = 0; i < size; ++i) bytes.push_back(value >> 8 * i);
    }
  };
  text(
      "Extended Module: Little tune         \x1A"
      "FastTracker v2.00   \x04\x01",
      60);
  numbers(4, {276});
  numbers(2, {orders, 0, 2, 1, std::ssize(instruments), 1, 6, 125});
  text("", 256);
  numbers(5, {9});
  numbers(2, {64, 64 * 2 * 5});
  const std::size_t first_cell = bytes.size();
  text("", 64 * 2 * 5);
  for (const auto& [row, channel, note, sample, effect] : entries) {
    std::ranges::copy(std::array{note, sample, 0, effect >> 8, effect & 255},
                      &bytes.at(first_cell + 5 * (2 * row + channel)));
  }
  for (const Instrument& instrument : instruments) {
    numbers(4, {263});
    text("Flute", 23);
    numbers(2, {1, 40});
    text("", 263 - 31);
    numbers(4, {std::ssize(instrument.data), instrument.loop_start, instrument.loop_length});
    numbers(1, {instrument.volume, 0, instrument.loop_length > 0 ? 1 : 0, 128, 0, 0});
    text("", 22);
    std::adjacent_difference(instrument.data.begin(), instrument.data.end(), std::back_inserter(bytes));
  }
  return bytes;
}

inline rb::GroupGains all_gains(float gain) {
  rb::GroupGains gains;
  gains.fill(gain);
  return gains;
}

/// Interleaved stereo, rendered `block_frames` at a time.
inline std::vector<float> play(const rb::Song& song, std::size_t frames,
                               const rb::PlayerOptions& options = {},
                               const rb::GroupGains& gains = all_gains(1), std::size_t block_frames = 4096) {
  std::vector<float> stereo(2 * frames, NAN);
  const auto player = rb::make_player(song, options);
  for (std::size_t done = 0; done < frames; done += block_frames) {
    player->render(std::span(stereo).subspan(2 * done, 2 * std::min(block_frames, frames - done)), gains,
                   gains);
  }
  return stereo;
}

/// The sum of both sides.
inline std::vector<float> mono(const std::vector<float>& stereo) {
  std::vector<float> sums(stereo.size() / 2);
  for (std::size_t i = 0; i < sums.size(); ++i) sums[i] = stereo[2 * i] + stereo[2 * i + 1];
  return sums;
}

/// The start of each note, in frames.
inline std::vector<std::int64_t> starts(const rb::Song& song) {
  std::vector<std::int64_t> frames(song.notes.size());
  std::ranges::transform(song.notes, frames.begin(), [](const rb::Note& note) { return note.start.count(); });
  return frames;
}

}  // namespace test
