#include "odd/odd_songs.hpp"

#include <algorithm>
#include <array>
#include <map>
#include <utility>

#include "midi/smf.hpp"

namespace test {
namespace {

constexpr int quarter = 96, bar = 4 * quarter;  // In ticks.
constexpr int drum_channel = 9;

struct Part {
  int channel = 0;  ///< 16 x its port + the channel from 0.
  int step = quarter / 2, percent = 80, voices = 1;
  std::vector<std::pair<int, int>> spans;  ///< The ticks between which it plays.
};

class Writer {
 public:
  explicit Writer(rb::Random& random) : random_(random) {}

  /// Ticks must rise from call to call, here and in `set_metre`.
  void set_tempo(int tick, int beats_a_minute) {
    const int microseconds = 60'000'000 / beats_a_minute;
    tempos_[tick] = microseconds;
    conductor_.add(tick, {0xFF, 0x51, 3, microseconds >> 16, microseconds >> 8, microseconds});
  }

  void set_metre(int tick, int beats, int log_of_unit) {
    conductor_.add(tick, {0xFF, 0x58, 4, beats, log_of_unit, 24, 8});
  }

  void add(const Part& part) {
    Track& track = tracks_.emplace_back();
    track.add(0, {0xFF, 0x21, 1, part.channel / 16});
    const int note_on = 0x90 | part.channel % 16;
    const int lowest = part.channel == drum_channel ? 35 : random_.between(30, 66);
    int key = lowest + 6;
    for (const auto& [from, to] : part.spans) {
      for (int tick = from; tick < to; tick += part.step) {
        if (tick > from && !random_.percent(part.percent)) continue;
        key = std::clamp(key + random_.between(-4, 4), lowest, lowest + 16);
        const int velocity = random_.between(50, 127), end = tick + random_.between(1, part.step);
        for (int voice = 0; voice < part.voices; ++voice)
          track.add(tick, {note_on, key + 4 * voice, velocity});
        for (int voice = 0; voice < part.voices; ++voice) track.add(end, {note_on, key + 4 * voice, 0});
        notes_ += part.voices;
        last_onset_ = std::max(last_onset_, tick);
      }
    }
  }

  /// A tune, a bass, chords and drums.
  void add_band(const std::vector<std::pair<int, int>>& spans) {
    add({0, quarter / random_.between(1, 4), random_.between(50, 100), 1, spans});
    add({1, quarter, 90, 1, spans});
    add({2, 2 * quarter, 90, 3, spans});
    add({drum_channel, quarter / 2, 95, 1, spans});
  }

  WrittenSong song() const {
    std::string file = midi_header(1, static_cast<int>(tracks_.size()) + 1, quarter);
    file += track_chunk(conductor_.bytes);
    for (const Track& track : tracks_) file += track_chunk(track.bytes);
    double microseconds = 0;
    for (int tick = 0; tick < last_onset_; ++tick)
      microseconds += std::prev(tempos_.upper_bound(tick))->second;
    return {file, notes_, tracks_.size(), microseconds / quarter / 1e6};
  }

 private:
  struct Track {
    std::string bytes;
    int now = 0;

    void add(int tick, std::initializer_list<int> message) {
      const int delta = tick - std::exchange(now, tick);
      for (int shift = 21; shift > 0; shift -= 7) {
        if (delta >> shift != 0) bytes += static_cast<char>(delta >> shift | 0x80);
      }
      bytes += static_cast<char>(delta & 0x7F);
      for (const int byte : message) bytes += static_cast<char>(byte);
    }
  };

  rb::Random& random_;
  std::map<int, int> tempos_{{0, 500'000}};
  Track conductor_;
  std::vector<Track> tracks_;
  std::size_t notes_ = 0;
  int last_onset_ = 0;
};

/// At the 120 beats a minute of a file that names no tempo.
constexpr int ticks_in(int seconds) { return 2 * quarter * seconds; }

WrittenSong one_note(rb::Random& random) {
  Writer writer(random);
  const int start = random.percent(30) ? 0 : random.below(4 * bar);
  writer.add({.channel = random.below(16), .step = 1 << random.below(14), .spans = {{start, start + 1}}});
  return writer.song();
}

WrittenSong only_drums(rb::Random& random) {
  Writer writer(random);
  writer.set_tempo(0, random.between(70, 190));
  writer.add({drum_channel,
              quarter / random.between(1, 4),
              random.between(40, 100),
              random.between(1, 3),
              {{0, 16 * bar}}});
  return writer.song();
}

WrittenSong two_hundred_parts(rb::Random& random) {
  Writer writer(random);
  for (int channel = 0; channel < 200; ++channel) {
    const int from = random.below(24) * bar;
    writer.add({channel, quarter / random.between(1, 4), 70, 1, {{from, from + random.between(1, 8) * bar}}});
  }
  return writer.song();
}

WrittenSong a_million_notes(rb::Random& random) {
  Writer writer(random);
  const int step = random.between(2, 6);
  for (int channel = 0; channel < 10; ++channel) writer.add({channel, step, 100, 10, {{0, 10'000 * step}}});
  return writer.song();
}

template <int beats_a_minute, int bars>
WrittenSong band_at(rb::Random& random) {
  Writer writer(random);
  writer.set_tempo(0, beats_a_minute);
  writer.add_band({{0, bars * bar}});
  return writer.song();
}

WrittenSong a_tempo_on_every_tick(rb::Random& random) {
  Writer writer(random);
  const int stride = 1 << random.below(10);
  for (int tick = 0, tempo = 120; tick < 16 * bar; ++tick) {
    tempo = std::clamp(tempo + random.between(-stride, stride), 20, 600);
    writer.set_tempo(tick, tempo);
  }
  writer.add_band({{0, 16 * bar}});
  return writer.song();
}

WrittenSong seven_eight(rb::Random& random) {
  Writer writer(random);
  writer.set_tempo(0, random.between(70, 190));
  writer.set_metre(0, 7, 3);
  writer.add_band({{0, 20 * 7 * quarter / 2}});
  return writer.song();
}

WrittenSong changing_metres(rb::Random& random) {
  Writer writer(random);
  int tick = 0;
  while (tick < 20 * bar) {
    const int beats = random.between(1, 13), log_of_unit = random.between(1, 5);
    writer.set_metre(tick, beats, log_of_unit);
    tick += beats * bar >> log_of_unit;
  }
  writer.add_band({{0, tick}});
  return writer.song();
}

WrittenSong ten_silent_minutes(rb::Random& random) {
  Writer writer(random);
  const int half = random.between(1, 12) * bar, again = half + ticks_in(600);
  writer.add_band({{0, half}, {again, again + half}});
  return writer.song();
}

WrittenSong an_hour(rb::Random& random) {
  Writer writer(random);
  writer.add_band({{0, ticks_in(3600)}});
  return writer.song();
}

}  // namespace

std::span<const OddKind> odd_kinds() {
  static constexpr std::array<OddKind, 11> kinds{{{"one_note", 12, one_note},
                                                  {"only_drums", 8, only_drums},
                                                  {"two_hundred_parts", 4, two_hundred_parts},
                                                  {"a_million_notes", 1, a_million_notes},
                                                  {"twenty_bpm", 4, band_at<20, 8>},
                                                  {"six_hundred_bpm", 8, band_at<600, 64>},
                                                  {"a_tempo_on_every_tick", 8, a_tempo_on_every_tick},
                                                  {"seven_eight", 4, seven_eight},
                                                  {"changing_metres", 8, changing_metres},
                                                  {"ten_silent_minutes", 4, ten_silent_minutes},
                                                  {"an_hour", 1, an_hour}}};
  return kinds;
}

}  // namespace test
