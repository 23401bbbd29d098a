#include "modes/raid/sim.hpp"

namespace game::raid {
namespace {

// The mark passes by no more than keeps its enemy in the narrowest picture.
constexpr Fixed widest_pass = rb::degrees(26), narrowest_pass = rb::degrees(11);
constexpr Fixed left_behind = rb::degrees(90);
constexpr int pass_degrees_a_second = 70;  // Well within what the arrow keys turn.
constexpr Fixed nearest_stage = 2, furthest_stage = 4, furthest_mark = 7;
constexpr SongTime arrival_time = 300ms, first_attack = 6s, summoning_pause = 900ms;
constexpr SongTime patience = 250ms, bolt_pause = 600ms;
constexpr int steps_between_routes = 24;
constexpr int energy_per_companion = 60;

Fixed bearing(const State& state, Place place) { return rb::polar(place - state.player.place).angle; }
Fixed apart(Fixed angle, Fixed other) { return abs(rb::wrap_angle(angle - other)); }

Enemy* wearer(const Step& step, int target) {
  const Mark* mark = step.state.mark_for(step.level, target);
  return mark == nullptr ? nullptr : &step.state.enemies[mark->enemy];
}

bool is_aimed_at(const Step& step, int target) {
  const Enemy* enemy = wearer(step, target);
  return enemy != nullptr && apart(bearing(step.state, enemy->place), step.state.player.heading) <= aim_cone;
}

// The directions in which the next enemy may stand, and the best of them.
struct Arc {
  Fixed middle, reach, best;
};

// Enemies appear on the way to the next room, so that following the mark leads through the maze.
Arc arc_around(const Step& step, Fixed middle, Fixed reach) {
  constexpr int cells_ahead = 4;
  State& state = step.state;
  int cell = step.level.cell_at(state.player.place);
  const bool has_way_to_go = state.route.flood().steps(cell) > cells_ahead;
  for (int i = 0; i < cells_ahead; ++i) cell = state.route.flood().next(step.level, cell);
  if (!has_way_to_go) cell = step.level.doors[step.level.room_at(step.now)].cell;
  const Fixed chance = rb::degrees(state.random.between(-50, 50)) / (has_way_to_go ? 3 : 1);
  const Fixed turn = rb::wrap_angle(bearing(state, step.level.centre_of(cell)) - middle) + chance;
  return {middle, reach, middle + std::clamp(turn, -reach, reach)};
}

// A place in sight. It leaves the arc only where the player faces a wall and no body fits.
Place find_stage(const Step& step, const Arc& arc) {
  constexpr int directions = 72;
  const Place from = step.state.player.place;
  Place best = from;
  Fixed least_cost = 1000;
  for (int i = 0; i < directions && least_cost > 0; ++i) {
    const Fixed off = rb::degrees((i + 1) / 2 * 360 / directions),
                angle = arc.best + (i % 2 == 0 ? off : -off);
    const Place along = rb::direction(angle);
    const Fixed distance = step.space().trace(from, along, furthest_stage + 0.5).distance - 0.5;
    const Place place = from + along * distance;
    if (distance <= 0 || !step.space().has_room(place)) continue;
    Fixed cost = std::max<Fixed>(nearest_stage - distance, 0) * 20;
    if (apart(angle, arc.middle) > arc.reach) cost += 5 + apart(angle, arc.middle);
    for (const Enemy& enemy : step.state.enemies) {
      const Place offset = enemy.place - from;
      if (enemy.alive() && dot(along, offset) > 0 && abs(cross(along, offset)) < 0.6) cost += 1;
    }
    if (cost >= least_cost) continue;
    least_cost = cost;
    best = place;
  }
  return best;
}

void arrive(const Step& step, Enemy& enemy, const Arc& arc) {
  enemy.place = find_stage(step, arc);
  enemy.begin(Act::arriving, step.now, arrival_time);
  enemy.seen = step.now;
  step.sound(Sound::arrival, enemy.place);
}

// It takes the place of whichever has been dead longest.
Enemy& summon(const Step& step, Thing kind, const Arc& arc) {
  Enemy& enemy = *std::ranges::min_element(step.state.enemies, {}, [](const Enemy& old) {
    return std::tuple(old.marked, old.alive(), old.since);
  });
  enemy = make_enemy(kind, {});
  enemy.ready = step.now + first_attack;
  arrive(step, enemy, arc);
  step.state.summoned = step.now;
  return enemy;
}

// The less time there is between two spells, the closer together their enemies stand.
Arc arc_for(const Step& step, const Spell& spell) {
  const Fixed heading = step.state.player.heading;
  const Enemy* previous = spell.first > 0 ? wearer(step, spell.first - 1) : nullptr;
  if (previous == nullptr) return arc_around(step, heading, spell.first == 0 ? narrowest_pass : widest_pass);
  const SongTime gap = step.level.targets()[spell.first].time - step.level.targets()[spell.first - 1].time;
  const Fixed middle = heading + std::clamp(rb::wrap_angle(bearing(step.state, previous->place) - heading),
                                            -aim_cone, aim_cone);
  const Fixed reach = narrowest_pass + rb::degrees(static_cast<int>(gap * pass_degrees_a_second / 1s));
  return arc_around(step, middle, std::min(reach, widest_pass));
}

void pass_mark(const Step& step) {
  State& state = step.state;
  const Spell& spell = step.level.spells[state.next_spell];
  const Arc arc = arc_for(step, spell);
  Enemy* chosen = nullptr;
  for (Enemy& enemy : state.enemies) {
    const rb::Polar seen = rb::polar(enemy.place - state.player.place);
    if (!enemy.alive() || enemy.marked || seen.length < nearest_stage || seen.length > furthest_mark)
      continue;
    if (apart(seen.angle, arc.middle) > arc.reach || apart(seen.angle, arc.best) > widest_pass) continue;
    if (!step.space().in_sight(state.player.place, enemy.place)) continue;
    if (chosen == nullptr || enemy.ready < chosen->ready) chosen = &enemy;
  }
  Enemy& enemy = chosen != nullptr ? *chosen : summon(step, spell.wearer, arc);
  if (enemy.act == Act::winding_up) enemy.begin(Act::hunting, step.now);
  enemy.marked = true;
  enemy.ready = step.now;
  // Three quarters of the spell's targets, met with the fork, bring it down.
  enemy.health = enemy.full_health =
      dealt(step.level, guns[fork_slot].damage) * (spell.last - spell.first + 1) * 3 / 2;
  state.marks[state.next_spell % 2] = {state.next_spell, static_cast<int>(&enemy - state.enemies.data()),
                                       step.now};
  ++state.next_spell;
}

bool is_left_behind(const Step& step, const Enemy& enemy) {
  return step.state.steps % steps_between_routes == 0 && enemy.act != Act::arriving &&
         apart(bearing(step.state, enemy.place), step.state.player.heading) > left_behind;
}

// An enemy that the player has lost from sight leaps back into it, so the player is free to go anywhere.
void keep_mark(const Step& step, Mark& mark) {
  Enemy& enemy = step.state.enemies[mark.enemy];
  if (step.judge.grade(step.level.spells[mark.spell].last) != Grade::none) {
    mark.spell = -1;
    enemy.marked = false;
    enemy.ready = step.now + first_attack;
    enemy.health = std::min(enemy.health, breed_of(enemy.kind).health);
    if (enemy.health == 0) wound(step, enemy, 0);
  } else if (step.now - enemy.seen > patience || is_left_behind(step, enemy)) {
    arrive(step, enemy, {step.state.player.heading, aim_cone, step.state.player.heading});
    mark.since = step.now;
  }
}

void fire_burst(const Step& step) {
  const State& state = step.state;
  if (!state.player.holds(use_slot) || state.player.slot > organ_slot) return;
  for (int target = step.judge.first_open(); step.judge.is_due(target, step.now); ++target) {
    if (step.judge.grade(target) != Grade::none || !step.level.follows_in_burst(target)) continue;
    const SongTime burst_opens = step.level.targets()[step.level.burst_start[target]].time - windows.good;
    if (state.pressed < burst_opens || !is_aimed_at(step, target)) continue;
    step.judge.touch(target, state.burst_grade, step.now);
    shoot(step, wearer(step, target));
  }
}

void answer_misses(const Step& step) {
  int target = step.judge.first_open();
  step.judge.expire(step.now, windows);
  for (; target < step.judge.first_open(); ++target) {
    Enemy* enemy = wearer(step, target);
    if (step.judge.grade(target) != Grade::miss || enemy == nullptr || step.now < enemy->ready) continue;
    enemy->begin(Act::striking, step.now, bolt_pause / 2);
    enemy->ready = step.now + bolt_pause;
    loose_bolt(step, *enemy);
  }
}

// Wherever the player is, and through any rest, there is something to shoot: more in a livelier section.
void keep_company(const Step& step) {
  State& state = step.state;
  if (step.now < state.summoned + summoning_pause || step.now < step.level.outline->start() + mark_lead)
    return;
  const int wanted = 1 + step.level.rooms[step.level.room_at(step.now)].energy / energy_per_companion;
  const auto is_company = [](const Enemy& enemy) { return enemy.alive() && !enemy.marked; };
  if (std::ranges::count_if(state.enemies, is_company) >= wanted) return;
  const auto kind = static_cast<Thing>(static_cast<int>(Thing::drummer) + state.random.below(3));
  summon(step, kind, arc_around(step, state.player.heading, widest_pass));
}

}  // namespace

bool judge_press(const Step& step, SongTime time) {
  Judge& judge = step.judge;
  const int hits_before = judge.tally().hit();
  // A late press belongs to the start of its burst, however near the next target is.
  const auto can_take = [&](int target) {
    if (judge.grade(target) != Grade::none) return true;
    const bool waits = step.level.follows_in_burst(target) && judge.grade(target - 1) == Grade::none &&
                       time - step.level.targets()[target - 1].time <= windows.good;
    return !waits && is_aimed_at(step, target);
  };
  const std::optional<int> target = judge.press(time, can_take, windows);
  step.state.pressed = time;
  step.state.burst_grade = target ? judge.grade(*target) : Grade::good;
  if (judge.tally().hit() > hits_before) shoot(step, wearer(step, *target));
  return target.has_value();
}

void conduct(const Step& step) {
  State& state = step.state;
  fire_burst(step);
  answer_misses(step);
  for (Mark& mark : state.marks) {
    if (mark.spell >= 0) keep_mark(step, mark);
  }
  if (state.steps % steps_between_routes == 1) {
    state.route.update(step.level, state, step.now);
    keep_company(step);
  }
  if (state.next_spell < std::ssize(step.level.spells) &&
      step.judge.is_due(step.level.spells[state.next_spell].first, step.now + mark_lead)) {
    pass_mark(step);
  }
}

}  // namespace game::raid
