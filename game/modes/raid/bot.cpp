#include "modes/raid/bot.hpp"

namespace game::raid {
namespace {

constexpr SongTime reaction_time = 250ms;
constexpr int steps_between_moves = 4, steps_between_choices = 24;
constexpr Fixed fastest_turn = rb::degrees(6);  // In one move of the mouse: a full turn a second.
constexpr Fixed aim_sigma = rb::degrees(3);
constexpr Fixed field_of_view = rb::degrees(45), foe_range = 9, heard_within = 3;
constexpr SongTime sidestep_time = 600ms;
constexpr SongTime clear_of_targets = 1200ms;  // Beyond this a shot is no stray, and a mark is not yet shown.

}  // namespace

struct Bot::Turn {
  const Level& level;
  const State& state;
  SongTime now;
  Skill& skill;
  std::vector<rb::Input>& inputs;

  bool has_noticed(SongTime since) const { return !skill.human() || now - since >= reaction_time; }
};

void Bot::hold(const Turn& turn, Control control, bool down, std::optional<SongTime> time) {
  if (((held_ >> control & 1) != 0) == down) return;
  held_ ^= 1U << control;
  turn.inputs.push_back({time.value_or(turn.now), control, down ? 1 : 0});
}

// Moves the mouse part of the way, or all of it `at_once`. Returns how far there was to go.
Fixed Bot::look_at(const Turn& turn, Place place, std::optional<SongTime> at_once) const {
  const Player& player = turn.state.player;
  const Fixed error = rb::wrap_angle(rb::polar(place - player.place).angle + aim_error_ - player.heading);
  const Fixed move = at_once ? error : std::clamp(error / 4, -fastest_turn, fastest_turn);
  if (const int pixels = round(move / turn_per_pixel); pixels != 0)
    turn.inputs.push_back({at_once.value_or(turn.now), aim, pixels});
  return abs(error);
}

void Bot::plan_target(const Turn& turn, int target) {
  target_ = target;
  if (target >= std::ssize(turn.level.targets())) return;
  press_time_ = turn.level.targets()[target].time + turn.skill.timing_error(target);
  fumbles_ = turn.skill.fumbles(target);
  aim_error_ = Fixed::from_raw(turn.skill.scatter(target, static_cast<int>(aim_sigma.raw())));
}

void Bot::meet_targets(const Turn& turn) {
  const std::vector<Target>& targets = turn.level.targets();
  const bool bursting = (held_ >> use_slot & 1) != 0 && turn.level.follows_in_burst(target_);
  const SongTime due = bursting ? targets[target_].time : press_time_;
  const bool is_due = due <= turn.now;
  if (!bursting) hold(turn, use_slot, false, std::min(due, turn.now));
  if (const Mark* mark = turn.state.mark_for(turn.level, target_)) {
    const Place place = turn.state.enemies[mark->enemy].place;
    if (is_due && !turn.skill.human()) {
      look_at(turn, place, due);
    } else if (!is_due && turn.state.steps % steps_between_moves == 0 && turn.has_noticed(mark->since)) {
      look_at(turn, place);
    }
  }
  if (!is_due) return;
  // After a slip of the finger, it takes a moment to find the trigger again.
  hold(turn, use_slot, !fumbles_, fumbles_ ? turn.now : due);
  int next = target_ + 1;
  while (fumbles_ && next < std::ssize(targets) && targets[next].time < turn.now + reaction_time) ++next;
  plan_target(turn, next);
}

void Bot::choose_foe(const Turn& turn) {
  const Player& player = turn.state.player;
  const Space space{turn.level, turn.state.fills};
  int nearest = -1;
  Fixed least = foe_range;
  for (int index = 0; index < std::ssize(turn.state.enemies); ++index) {
    const Enemy& enemy = turn.state.enemies[index];
    if (!enemy.alive() || !within(enemy.place, player.place, least)) continue;
    const rb::Polar seen = rb::polar(enemy.place - player.place);
    const bool is_plain = index == foe_ || seen.length < heard_within || enemy.act == Act::striking ||
                          abs(rb::wrap_angle(seen.angle - player.heading)) < field_of_view;
    if (!is_plain || !space.in_sight(player.place, enemy.place)) continue;
    nearest = index;
    least = seen.length;
  }
  if (nearest != foe_) foe_seen_ = turn.now;
  foe_ = nearest;
  aim_error_ = Fixed::from_raw(turn.skill.scatter(-1, static_cast<int>(aim_sigma.raw())));
}

// Returns whether there is a foe.
bool Bot::fight(const Turn& turn) {
  if (turn.state.steps % steps_between_choices == 0) choose_foe(turn);
  if (foe_ < 0 || !turn.state.enemies[foe_].alive() || !turn.has_noticed(foe_seen_)) return false;
  hold(turn, use_slot, look_at(turn, turn.state.enemies[foe_].place) < aim_sigma * 2);
  return true;
}

// Presses the keys that come nearest to a direction, whichever way it faces.
void Bot::walk(const Turn& turn, Place way) {
  const Place facing = rb::direction(turn.state.player.heading);
  const Fixed ahead = dot(facing, way), aside = cross(facing, way);
  const Fixed least = std::max(abs(ahead), abs(aside)) * 0.41;  // The tangent of half of 45 degrees.
  hold(turn, walk_forward, ahead > least);
  hold(turn, walk_back, ahead < -least);
  hold(turn, strafe_right, aside > least);
  hold(turn, strafe_left, aside < -least);
}

void Bot::play(const Level& level, const State& state, SongTime now, Skill& skill,
               std::vector<rb::Input>& inputs) {
  const Turn turn{level, state, now, skill, inputs};
  const std::vector<Target>& targets = level.targets();
  if (target_ < 0) plan_target(turn, 0);
  const bool in_tune = target_ < std::ssize(targets) && targets[target_].time < now + clear_of_targets;
  const int target_before = target_;
  if (in_tune) meet_targets(turn);
  if (target_ != target_before || state.steps % steps_between_moves != 0) return;

  if (state.steps % steps_between_choices == 0) route_.update(level, state, now);
  const int cell = level.cell_at(state.player.place), next = route_.flood().next(level, cell);
  Place way = next == cell ? Place{} : level.centre_of(next) - state.player.place;
  const bool after_target = target_ > 0 && now < targets[target_ - 1].time + clear_of_targets / 2;
  if (after_target && !in_tune) hold(turn, use_slot, false);
  if (in_tune || after_target) return walk(turn, way);
  if (fight(turn)) {
    const Place to_foe = state.enemies[foe_].place - state.player.place;
    if (!level.is_song()) way = Place{-to_foe.y, to_foe.x} * (now / sidestep_time % 2 == 0 ? 1 : -1);
  } else {
    const bool blocked = state.fills[next] == Fill::barrel;
    const Place ahead = level.centre_of(blocked ? next : route_.flood().next(level, next));
    hold(turn, use_slot, next != cell && look_at(turn, ahead) < aim_sigma && blocked);
  }
  walk(turn, way);
}

}  // namespace game::raid
