#include "modes/hop/level.hpp"

#include <algorithm>

namespace game::hop {
namespace {

constexpr SongTime recovery = 30ms;
constexpr SongTime run_off = 200ms;        // After a hold.
constexpr SongTime pixel_of_climb = 35ms;  // The steepest slope.
constexpr int pixels_per_semitone = 2;
constexpr int keys_remembered = 16;
constexpr SongTime shortest_scene = 4s, stale_scene = 20s;

void place_actions(Level& level) {
  const std::vector<Target>& targets = level.outline->chart.targets;
  std::optional<SongTime> last_jump;
  for (int index = 0; index < std::ssize(targets); ++index) {
    const Target& target = targets[index];
    if (level.actions.empty() || target.time - level.actions.back().time >= least_action_gap) {
      Move move = target.lane < lane_count / 2 ? duck : strike;
      if (target.lane > lane_count / 2 && (!last_jump || target.time - *last_jump >= least_jump_gap)) {
        move = jump;
        last_jump = target.time;
      }
      const SongTime hold_end = level.outline->hold_end(index);
      if (!level.actions.empty())
        level.actions.back().finish = std::min(level.actions.back().finish, target.time - recovery);
      level.actions.push_back({target.time, hold_end,
                               std::max(target.time + move_lengths[move], hold_end + run_off), index, move});
    }
    level.action_of.push_back(static_cast<int>(level.actions.size()) - 1);
  }
}

// Height is pitch against the recent average, so that a tune in any octave has hills.
void shape_ground(Level& level) {
  const std::vector<Target>& targets = level.outline->chart.targets;
  int recent_keys = targets.front().key * keys_remembered;
  const Action* before = nullptr;
  for (Action& action : level.actions) {
    const int above = targets[action.target].key - recent_keys / keys_remembered;
    recent_keys += above;
    action.ground = std::clamp(highest_ground / 2 + above * pixels_per_semitone, 0, highest_ground);
    if (before != nullptr) {
      const int reach = static_cast<int>(
          std::min<std::int64_t>((action.time - before->time) / pixel_of_climb, highest_ground));
      action.ground = std::clamp(action.ground, before->ground - reach, before->ground + reach);
    }
    before = &action;
  }
}

// A section's kind picks its scenery, but a song that only repeats itself moves on too.
void choose_scenes(Level& level) {
  const Outline& outline = *level.outline;
  const auto scenery_of = [&](int kind) {
    return static_cast<int>((outline.seed % scenery_count + static_cast<unsigned>(kind)) % scenery_count);
  };
  level.scenes.push_back({outline.start() - 1s, scenery_of(0)});
  for (const rb::Section& section : outline.sections) {
    const SceneChange last = level.scenes.back();
    if (section.start <= level.actions.front().time) {
      level.scenes.front().scenery = scenery_of(section.kind);
      continue;
    }
    if (section.start - last.time < shortest_scene || section.start >= outline.end()) continue;
    if (scenery_of(section.kind) != last.scenery) {
      level.scenes.push_back({section.start, scenery_of(section.kind)});
    } else if (section.start - last.time >= stale_scene) {
      level.scenes.push_back({section.start, (last.scenery + 1) % scenery_count});
    }
  }
}

}  // namespace

int Level::ground_at(SongTime time) const {
  const auto next = std::ranges::upper_bound(actions, time, {}, &Action::time);
  if (next == actions.begin()) return next->ground;
  const Action& last = next[-1];
  if (next == actions.end()) return last.ground;
  // Smoothstep, so that each hazard stands on level ground.
  constexpr std::int64_t whole = 1024, cube = whole * whole * whole;
  const std::int64_t way = whole * (time - last.time) / (next->time - last.time);
  const std::int64_t eased = way * way * (3 * whole - 2 * way);
  return static_cast<int>((last.ground * (cube - eased) + next->ground * eased + cube / 2) / cube);
}

Level build_level(const Outline& outline) {
  Level level{&outline};
  level.actions.reserve(outline.chart.targets.size());
  level.action_of.reserve(outline.chart.targets.size());
  place_actions(level);
  shape_ground(level);
  choose_scenes(level);
  return level;
}

}  // namespace game::hop
