#pragma once

#include <span>
#include <vector>

#include "chart/chart.hpp"

namespace game {

/// Where an eight-bar block stands among the song's, by energy.
enum class Quarter : std::uint8_t { middle, calm, intense };

/// A note that could become a target: every note of the tune, and the best other note of every chord.
struct Candidate {
  SongTime time{};
  int note = 0;     ///< Index into Song::notes.
  int phrase = -1;  ///< Index into Tune::phrases. Negative for a fill.
  int place = 0;    ///< Its number within the phrase.
  int passage = 0;  ///< How many rests of a beat the tune has had.
  int bar = 0;      ///< Index into Draft::bars.
  std::uint16_t part = 0;
  std::uint8_t key = 0;
  std::uint8_t weight = 0;  ///< How much a musician would miss it.
  Quarter quarter = Quarter::middle;
  std::uint8_t barred = 0;   ///< How many difficulties, from Easy up, may not take it. See `make_way`.
  bool under_tune = false;   ///< A fill that starts while a note of the tune sounds.
  bool crowds_tune = false;  ///< A fill so near a note of the tune that it would stand in its way.

  bool in_tune() const { return phrase >= 0; }
};

/// What quotas ask of a candidate. They go through all by weight many times, which in a long song is quick
/// only if this lies in that order.
struct Offer {
  int index = 0;  ///< Into Draft::candidates.
  int bar = 0;
  int peers = 0;  ///< In the tune: its bar's notes of the tune that weigh about as much or more.
  std::uint8_t weight = 0;
  Quarter quarter = Quarter::middle;
  bool in_tune : 1 = false, under_tune : 1 = false, crowds_tune : 1 = false;
};

/// All that the four difficulties choose from.
struct Draft {
  std::vector<Candidate> candidates;  ///< In order of time.
  std::vector<Offer> by_weight;       ///< The tune's candidates and then the fills, each heaviest first.
  /// For a phrase that is an original, the candidates of each time it is played. Empty for a repeat.
  std::vector<std::vector<std::vector<int>>> playings;
  std::vector<int> originals;  ///< For each phrase.

  std::vector<SongTime> chords;  ///< The first onset of each.
  SongTime sounding{};
  std::vector<SongTime>
      bars;  ///< The length of each, stretched where the song is intense and shrunk where calm.
  SongTime calm_sounding{}, intense_sounding{};  ///< Zero if the energy hardly varies.

  /// Whether two places of a phrase are too close to share a lane, any time that it is played.
  bool too_quick(int original, int from, int to) const;
};

/// Which of a chord's notes outside the tune stands for them all.
enum class Fills : std::uint8_t { most_audible, earliest };

Draft make_draft(const rb::Song& song, const rb::Tune& tune, Fills fills);

/// The fewest targets that the table allows.
int least_targets(const Draft& draft, Difficulty difficulty);

/// Bars `difficulty` and the easier ones from each note that would cost it the room for two.
void make_way(Draft& draft, Difficulty difficulty);

/// For each candidate, whether it is a target.
using Choice = std::vector<std::uint8_t>;

/// Adds to the choice of the next easier difficulty. With `short_runs`, the tune is thinned so that it never
/// climbs or falls for twice as many steps as there are lanes to show them.
Choice choose_targets(const Draft& draft, Difficulty difficulty, const Choice& easier, bool short_runs);

/// The lanes of the chosen candidates, in order of time. With `short_runs`, a run that has used up the lanes
/// starts afresh with each phrase.
std::vector<std::uint8_t> choose_lanes(const Draft& draft, Difficulty difficulty, const Choice& choice,
                                       bool short_runs);

}  // namespace game
