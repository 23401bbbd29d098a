#include "modes/bounce/level.hpp"

#include <algorithm>

namespace game::bounce {
namespace {

constexpr SongTime longest_flight = 1600ms;
constexpr SongTime deck_flight = 600ms;  // Onto a deck or off it. Every ring is closer than this to a pad.
constexpr SongTime beat_tolerance = 30ms;
constexpr std::array<int, lane_count> lane_columns{2, 4, 7, 10, 13};
constexpr int sidestep = 2;      // The shortest move that takes the ball off a pad.
constexpr int most_in_line = 4;  // Pads in one column, before a repeated note starts to zigzag.

// How much a target deserves a landing. `beat` follows the targets through the song.
int weight_of(const Outline& outline, int target, std::size_t& beat) {
  constexpr int held = 12, on_beat = 5, on_half_beat = 3, elsewhere = 2;
  const SongTime time = outline.chart.targets[target].time;
  const std::vector<SongTime>& beats = outline.beats;
  while (beat + 1 < beats.size() && beats[beat + 1] <= time + beat_tolerance) ++beat;
  const auto is_at = [&](SongTime moment) { return std::chrono::abs(time - moment) <= beat_tolerance; };
  if (outline.hold_end(target) > time) return held;
  if (beat < beats.size() && is_at(beats[beat])) return on_beat;
  return beat + 1 < beats.size() && is_at((beats[beat] + beats[beat + 1]) / 2) ? on_half_beat : elsewhere;
}

// The weightiest set of targets that are a flight apart. No other could be added to it.
std::vector<int> choose_pads(const Outline& outline) {
  const std::vector<Target>& targets = outline.chart.targets;
  const int count = static_cast<int>(targets.size());
  std::vector<int> best(count + 1);  // The most weight among the first n targets.
  std::vector<int> before(count);    // How many targets are a flight or more before each.
  std::size_t beat = 0;
  for (int target = 0, clear = 0; target < count; ++target) {
    while (targets[target].time - targets[clear].time >= shortest_flight) ++clear;
    before[target] = clear;
    best[target + 1] = std::max(best[target], best[clear] + weight_of(outline, target, beat));
  }
  std::vector<int> pads;
  for (int left = count; left > 0;) {
    const bool taken = best[left] > best[left - 1];
    if (taken) pads.push_back(left - 1);
    left = taken ? before[left - 1] : left - 1;
  }
  std::ranges::reverse(pads);
  return pads;
}

// Heads for the lane's column, but never against the tune, and never out of reach.
int next_column(int from, int last_lane, int lane, int in_line, SongTime flight) {
  const int reach = static_cast<int>(flight * steering_speed * reach_percent / 100 / 1s);
  const int rise = sign_of(lane - last_lane);
  int move = lane_columns[lane] - from;
  if (rise != 0) {
    move = rise * std::max(rise * move, sidestep);
  } else if (in_line < most_in_line) {
    move = 0;
  } else if (std::abs(move) < sidestep) {
    move = from < columns / 2 ? sidestep : -sidestep;
  }
  return std::clamp(from + std::clamp(move, -reach, reach), first_pad_column, last_pad_column);
}

void lay_landings(Level& level) {
  const Outline& outline = *level.outline;
  std::vector<Landing>& landings = level.landings;
  Landing last{outline.start(), outline.start()};
  int in_line = 0;
  for (const int pad : choose_pads(outline)) {
    const Target& target = level.targets()[pad];
    int column = lane_columns[target.lane];
    if (last.is_deck()) {
      last.takeoff = target.time - deck_flight;
      // Not even the first pad is won by sitting still.
      if (target.lane == lane_count / 2) column -= sidestep;
    } else {
      last.takeoff = std::min(last.takeoff, target.time - shortest_flight);
      column = next_column(last.column, level.targets()[last.target].lane, target.lane, in_line,
                           target.time - last.takeoff);
    }
    landings.push_back(last);
    if (target.time - last.takeoff > longest_flight)
      landings.push_back({last.takeoff + deck_flight, target.time - deck_flight});
    in_line = column == last.column ? in_line + 1 : 1;
    last = {target.time, outline.hold_end(pad), pad, column};
  }
  landings.push_back(last);
  landings.push_back({last.takeoff + deck_flight, outline.end() + 1h});
}

// A ring lies on the straight line between two pads, or in line with its one pad.
Spot spot_of(const Level& level, int target, int landing) {
  const Landing& from = level.landings[landing];
  if (from.target == target) return {middle_of(from.column), false};
  const Landing& to = level.landings[landing + 1];
  const std::int64_t start = middle_of(from.is_deck() ? to.column : from.column);
  const std::int64_t end = middle_of(to.is_deck() ? from.column : to.column);
  const SongTime flown = level.targets()[target].time - from.takeoff;
  return {static_cast<int>(start + (end - start) * flown / (to.time - from.takeoff))};
}

void place_checkpoints(Level& level) {
  for (const rb::Section& section : level.outline->sections) {
    if (section.start <= level.targets().front().time || section.start >= level.targets().back().time)
      continue;
    const int landing = level.landing_at(section.start - beat_tolerance);
    const Landing& from = level.landings[landing];
    const SongTime time = from.is_deck() && section.start < from.takeoff
                              ? section.start
                              : (from.takeoff + level.landings[landing + 1].time) / 2;
    if (level.checkpoints.empty() || time > level.checkpoints.back()) level.checkpoints.push_back(time);
  }
}

}  // namespace

int Level::landing_at(SongTime time) const {
  const auto after = std::ranges::upper_bound(landings, time, {}, &Landing::time);
  return std::max(static_cast<int>(after - landings.begin()) - 1, 0);
}

Level build_level(const Outline& outline) {
  Level level{&outline};
  lay_landings(level);
  level.spots.reserve(level.targets().size());
  for (int target = 0, landing = 0; target < std::ssize(level.targets()); ++target) {
    while (level.landings[landing + 1].time <= level.targets()[target].time) ++landing;
    level.spots.push_back(spot_of(level, target, landing));
  }
  place_checkpoints(level);
  return level;
}

}  // namespace game::bounce
