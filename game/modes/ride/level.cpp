#include "modes/ride/level.hpp"

#include <algorithm>

#include "rasterbeat/core/random.hpp"

namespace game::ride {
namespace {

// A part has to carry the tune for a while to be worth a leap. Shorter fills are drawn on the ship's ribbon.
constexpr SongTime shortest_leg = 6s;
constexpr SongTime longest_leap = 700ms;
constexpr SongTime settling_time = 60ms;

constexpr SongTime shortest_bonus_rest = 1500ms;
constexpr SongTime bonus_lead = 800ms;  // Before the next gem: time to be launched and land.
constexpr SongTime bonus_spacing = 2500ms;
constexpr SongTime time_per_lane = 220ms;

constexpr std::array<SongTime, 4> obstacle_spacing{2400ms, 1400ms, 900ms, 700ms};
constexpr SongTime obstacle_clearance = 300ms;  // Around a gem, wider than any timing window.

int ribbon_of_part(const Outline& outline, int part) {
  const auto found = std::ranges::find(outline.parts, part);
  return found == outline.parts.end() ? -1 : static_cast<int>(found - outline.parts.begin());
}

// Whether a gem's part has at least two thirds of the gems in the stretch that it opens.
bool takes_over(const std::vector<Target>& gems, int first) {
  int own = 0;
  int gem = first;
  for (; gem < std::ssize(gems) && gems[gem].time < gems[first].time + shortest_leg; ++gem) {
    own += static_cast<int>(gems[gem].part == gems[first].part);
  }
  return own >= 3 && 3 * own >= 2 * (gem - first);
}

std::vector<Leg> plan_legs(const Outline& outline) {
  const std::vector<Target>& gems = outline.chart.targets;
  const int first_ribbon = std::max(0, ribbon_of_part(outline, gems.front().part));
  std::vector<Leg> legs{{first_ribbon, 0, outline.start(), outline.start()}};
  for (int gem = 1; gem < std::ssize(gems); ++gem) {
    const int ribbon = ribbon_of_part(outline, gems[gem].part);
    if (ribbon < 0 || ribbon == legs.back().ribbon) continue;
    if (gems[gem].time - gems[legs.back().first_gem].time < shortest_leg / 2 || !takes_over(gems, gem))
      continue;
    const SongTime landing = gems[gem].time - settling_time;
    legs.push_back({ribbon, gem, std::max(outline.hold_end(gem - 1), landing - longest_leap), landing});
  }
  return legs;
}

// Each stands just off the ribbon, on the side that the ship is nearer to, or further out if there is time.
void place_bonuses(Level& level, rb::Random& random) {
  const std::vector<Target>& gems = level.gems();
  for (int gem = 0; gem + 1 < std::ssize(gems); ++gem) {
    const SongTime rest = level.outline->hold_end(gem);
    const SongTime last = gems[gem + 1].time - bonus_lead;
    if (gems[gem + 1].time - rest < shortest_bonus_rest) continue;
    const int ribbon = level.ribbon_of_gem(gem);
    int from_lane = gems[gem].lane;
    SongTime free_from = rest;
    for (SongTime time = last - (last - rest - 700ms) / bonus_spacing * bonus_spacing; time <= last;
         time += bonus_spacing) {
      const bool prefers_left = from_lane == 2 ? random.percent(50) : from_lane < 2;
      const bool left = ribbon + 1 == level.ribbon_count() || (ribbon > 0 && prefers_left);
      const int reach = static_cast<int>((time - free_from) / time_per_lane);
      const int lane = left ? std::max(from_lane - reach, -3) : std::min(from_lane + reach, lane_count + 2);
      if (level.ribbon_count() == 1 || (lane >= 0 && lane < lane_count)) continue;
      level.bonuses.push_back({time, ribbon, lane});
      from_lane = lane_count / 2;
      free_from = time + launch_time;
    }
  }
}

bool is_busy_between(const Level& level, int gem) {
  const std::vector<Target>& gems = level.gems();
  const auto bonus = std::ranges::lower_bound(level.bonuses, gems[gem].time, {}, &Thing::time);
  return level.ribbon_of_gem(gem) != level.ribbon_of_gem(gem + 1) ||
         (bonus != level.bonuses.end() && bonus->time < gems[gem + 1].time);
}

// Each stands right beside the lanes that the gems around it lead through.
void place_obstacles(Level& level, rb::Random& random) {
  const std::vector<Target>& gems = level.gems();
  const SongTime spacing = obstacle_spacing[static_cast<int>(level.outline->chart.difficulty)];
  const auto gem_from = [&](SongTime time) {
    return static_cast<int>(std::ranges::lower_bound(gems, time, {}, &Target::time) - gems.begin());
  };
  for (const SongTime time : level.outline->accents) {
    if (!level.obstacles.empty() && time - level.obstacles.back().time < spacing) continue;
    const int first = gem_from(time - obstacle_clearance) - 1;
    const int last = gem_from(time + obstacle_clearance);
    if (first < 0 || last == std::ssize(gems)) continue;
    int lowest = gems[last].lane;
    int highest = lowest;
    bool busy = false;
    for (int gem = first; gem < last; ++gem) {
      lowest = std::min(lowest, gems[gem].lane);
      highest = std::max(highest, gems[gem].lane);
      busy = busy || is_busy_between(level, gem);
    }
    const bool left = highest + 1 == lane_count || (lowest > 0 && random.percent(50));
    const int lane = left ? lowest - 1 : highest + 1;
    if (!busy && lane >= 0) level.obstacles.push_back({time, level.ribbon_of_gem(first), lane});
  }
}

}  // namespace

int Level::ribbon_of_gem(int gem) const {
  return std::prev(std::ranges::upper_bound(legs, gem, {}, &Leg::first_gem))->ribbon;
}

Level build_level(const Outline& outline) {
  Level level{&outline, plan_legs(outline)};
  rb::Random random{outline.seed};
  place_bonuses(level, random);
  place_obstacles(level, random);
  return level;
}

}  // namespace game::ride
