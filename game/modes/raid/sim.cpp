#include "modes/raid/sim.hpp"

namespace game::raid {
namespace {

constexpr int song_enemies = 8;
constexpr Fixed walk_speed = 4.2, diagonal = 0.7071;    // Cells a second.
constexpr Fixed turn_speed = 3;                         // Radians a second.
constexpr int speeding_steps = 22, turning_steps = 16;  // The time constants of acceleration.
constexpr int stride_cycle = 1000;
constexpr Fixed grasp = 0.7, door_reach = 1.8;
constexpr int steps_between_looks = 4;
constexpr int health_in_pack = 30, ammo_in_box = 15;
constexpr int most_ammo = 99, most_carried = 9;
constexpr int key_points = 1000, exit_points = 2500, points_for_health = 10;

void use_health_pack(const Step& step) {
  int& packs = step.state.player.stock[health_slot];
  if (packs == 0 || step.judge.tally().health == full_health) return;
  --packs;
  step.judge.heal(health_in_pack);
  step.sound(Sound::click, step.state.player.place);
}

void use_selection(const Step& step, SongTime time) {
  Player& player = step.state.player;
  if (player.slot <= organ_slot) {
    if (!step.level.is_song() || !judge_press(step, time)) shoot(step);
    return;
  }
  if (player.slot == grenade_slot) lob_grenade(step);
  if (player.slot == health_slot) use_health_pack(step);
  player.slot = player.gun;
  player.held &= ~(1U << use_slot);
}

void select_next(const Step& step) {
  Player& player = step.state.player;
  do {
    player.slot = static_cast<Slot>((player.slot + 1) % slot_count);
  } while (!player.can_use(player.slot));
  if (player.slot <= organ_slot) player.gun = player.slot;
  step.sound(Sound::click, player.place);
}

void obey(const Step& step, const rb::Input& input) {
  Player& player = step.state.player;
  player.stirred = step.now;
  if (input.control == aim) player.heading = rb::wrap_angle(player.heading + turn_per_pixel * input.value);
  if (input.control < 0 || input.control >= aim) return;
  player.held &= ~(1U << input.control);
  if (input.value == 0) return;
  player.held |= 1U << input.control;
  switch (input.control) {
    case use_slot: use_selection(step, input.time); break;
    case next_slot: select_next(step); break;
    case throw_grenade: lob_grenade(step); break;
    case use_health: use_health_pack(step); break;
    default: break;
  }
}

void walk(const Step& step) {
  Player& player = step.state.player;
  const auto axis = [&](Control more, Control less) {
    return int{player.holds(more)} - int{player.holds(less)};
  };
  player.turn_rate += (turn_speed * axis(turn_right, turn_left) - player.turn_rate) / turning_steps;
  player.heading = rb::wrap_angle(player.heading + player.turn_rate / rb::steps_per_second);

  const int ahead = axis(walk_forward, walk_back), aside = axis(strafe_right, strafe_left);
  Place wanted;
  if (ahead != 0 || aside != 0) {
    const Place facing =
        rb::direction(player.heading) * (ahead * aside == 0 ? walk_speed : walk_speed * diagonal);
    wanted = facing * ahead + Place{-facing.y, facing.x} * aside;
  }
  player.velocity = player.velocity + (wanted - player.velocity) / speeding_steps;
  const Place from = player.place;
  player.place = step.space().slide(from, player.velocity / rb::steps_per_second);
  player.walked += abs(player.place.x - from.x) + abs(player.place.y - from.y);
  if (player.walked >= stride_cycle) player.walked -= stride_cycle;
}

void reach_exit(const Step& step) {
  if (step.state.escaped) return;
  step.state.escaped = true;
  step.award(exit_points + points_for_health * step.judge.tally().health,
             {Event::Kind::bonus, step.now, static_cast<int>(Thing::exit)});
  step.judge.finish();
}

void pick_up(const Step& step, Item& item) {
  Player& player = step.state.player;
  const auto carry = [&](Slot slot) { player.stock[slot] = std::min(player.stock[slot] + 1, most_carried); };
  item.gone = true;
  ++step.state.items_gone;
  if (item.thing == Thing::key) {
    player.keys |= 1U << item.lock;
    player.checkpoint = item.place;
  } else if (item.thing == Thing::grenade) {
    carry(grenade_slot);
  } else if (item.thing == Thing::health) {
    carry(health_slot);
    if (step.judge.tally().health + health_in_pack <= full_health) use_health_pack(step);
  } else {
    player.ammo = std::min(player.ammo + ammo_in_box, most_ammo);
    const Slot gun = item.thing == Thing::horn    ? horn_slot
                     : item.thing == Thing::organ ? organ_slot
                                                  : fork_slot;
    if (player.stock[gun] == 0) player.slot = player.gun = gun;
    player.stock[gun] = 1;
  }
  step.award(item.thing == Thing::key ? key_points : 0,
             {Event::Kind::bonus, step.now, static_cast<int>(item.thing)});
}

// Doors never shut again, so nobody is crushed or locked out.
void open_doors(const Step& step) {
  State& state = step.state;
  state.missing_key = 0;
  for (int index = state.first_shut_door; index < std::ssize(state.doors); ++index) {
    const Door& door = step.level.doors[index];
    if (door.opens > step.now) break;  // A song's doors are in order.
    int& opened = state.doors[index];
    if (opened == door_steps && index == state.first_shut_door) ++state.first_shut_door;
    if (opened == door_steps) continue;
    if (opened == 0) {
      const Place place = step.level.centre_of(door.cell);
      const bool near = within(place, state.player.place, door_reach);
      if (near && !state.player.has_key(door.lock)) state.missing_key = door.lock;
      if (!state.player.has_key(door.lock) || !(door.opens || near)) continue;
      step.sound(Sound::door, place);
    }
    opened += steps_between_looks;
    if (opened > door_steps / 2) state.fills[door.cell] = Fill::clear;
  }
}

Fixed latitude(const Item& item) { return item.place.y; }

void look_around(const Step& step) {
  open_doors(step);
  const Place place = step.state.player.place;
  const std::span fixed(step.state.items.begin(), step.state.items.end() - max_drops);
  const std::span abreast(std::ranges::lower_bound(fixed, place.y - grasp, {}, latitude),
                          std::ranges::upper_bound(fixed, place.y + grasp, {}, latitude));
  for (const std::span<Item> items : {abreast, step.state.dropped()}) {
    for (Item& item : items) {
      if (item.gone || !within(item.place, place, grasp)) continue;
      if (item.thing == Thing::exit) reach_exit(step);
      if (is_pickup(item.thing)) pick_up(step, item);
    }
  }
}

}  // namespace

State first_state(const Level& level) {
  State state{.player = {.place = level.start, .heading = level.heading, .checkpoint = level.start},
              .enemies = std::vector<Enemy>(level.is_song() ? song_enemies : 0),
              .doors = std::vector<int>(level.doors.size()),
              .fills = level.fills,
              .random = {level.outline->seed}};
  for (const Item& item : level.items) {
    if (is_enemy(item.thing)) {
      state.enemies.push_back(make_enemy(item.thing, item.place));
    } else {
      state.items.push_back(item);
    }
  }
  std::ranges::stable_sort(state.items, {}, latitude);
  state.items.resize(state.items.size() + max_drops, {.gone = true});
  state.missiles.reserve(max_missiles);
  return state;
}

void simulate(const Level& level, State& state, SongTime now, std::span<const rb::Input> inputs,
              Judge& judge) {
  const Step step{level, state, judge, now};
  ++state.steps;
  // Shots are settled before anything moves, so that they meet the scene that the player aimed at.
  for (const rb::Input& input : inputs) obey(step, input);
  if (level.is_song()) {
    conduct(step);
  } else if (now < 0s) {
    return;
  }
  const bool targets_near = judge.is_due(judge.first_open(), now + mark_lead);
  if (state.player.holds(use_slot) && state.player.slot <= organ_slot && !targets_near) shoot(step);
  walk(step);
  if (state.steps % steps_between_looks == 0) look_around(step);
  move_enemies(step);
  fly_missiles(step);
}

}  // namespace game::raid
