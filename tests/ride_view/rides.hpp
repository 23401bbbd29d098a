#pragma once

#include "modes/ride/bot.hpp"
#include "rasterbeat/core/random.hpp"

namespace game::ride {

/// An analysed song, from notes in any order.
inline rb::Song song_of(std::vector<rb::Note> notes, SongTime beat = 500ms) {
  rb::Song song;
  std::ranges::stable_sort(notes, {}, &rb::Note::start);
  for (const rb::Note& note : notes) {
    song.length = std::max(song.length, note.end());
    song.parts.resize(std::max<std::size_t>(song.parts.size(), note.part + 1), {.channel = 1, .program = 0});
  }
  song.notes = std::move(notes);
  for (SongTime time{}; time < song.length; time += beat) {
    if (song.beats.size() % 4 == 0) song.bars.push_back(time);
    song.beats.push_back(time);
  }
  rb::analyse(song);
  return song;
}

inline rb::Note note(SongTime start, SongTime length, int part, int key) {
  return {start, length, static_cast<std::uint16_t>(part), static_cast<std::uint8_t>(key), 100, 100};
}

/// Up to eight parts that leap about at random, and take turns to rest.
inline rb::Song random_song(std::uint64_t seed) {
  rb::Random random{seed};
  std::vector<rb::Note> notes;
  for (int part = random.below(8); part >= 0; --part) {
    const SongTime step = 1ms * random.between(70, 600);
    for (SongTime time = 1ms * random.below(8000); time < 50s; time += step * random.between(1, 2)) {
      notes.push_back(note(time, step, part, random.percent(50) ? random.between(40, 100) : 70));
      if (random.below(12'000) < step / 1ms) time += 1ms * random.between(2000, 14'000);
    }
  }
  rb::Song song = song_of(std::move(notes));
  song.hash = seed;
  return song;
}

/// The perfect bot on a song, with the mode's own state in sight.
struct Ride {
  Ride(rb::Song its_song, Difficulty difficulty)
      : song(std::move(its_song)), outline(make_outline(song, make_chart(song, difficulty))) {}

  /// Plays on for some steps. The judge then has their events.
  void play(int steps) {
    judge.clear_events();
    for (int step = 0; step < steps; ++step) {
      now += rb::Steps{1};
      inputs.clear();
      bot.play(level, state, now, skill, inputs);
      simulate(level, state, now, inputs, judge);
    }
  }

  rb::Song song;
  Outline outline;
  Level level = build_level(outline);
  Judge judge{outline.chart};
  Skill skill{false, outline.chart, 1};
  State state;
  Bot bot;
  SongTime now = outline.start();
  std::vector<rb::Input> inputs;
};

}  // namespace game::ride
