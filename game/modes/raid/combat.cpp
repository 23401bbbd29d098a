#include "modes/raid/sim.hpp"

namespace game::raid {
namespace {

// Percent, by difficulty.
constexpr std::array damage_dealt{130, 100, 90, 80}, damage_taken{50, 100, 125, 150};
// While a song plays, misses hurt too and there is one life.
constexpr int song_damage_divisor = 2;
constexpr SongTime revival_grace = 2500ms;
constexpr Fixed shot_radius = 0.38, bolt_radius = 0.33;
constexpr Fixed bolt_speed = 4.5, grenade_speed = 6;  // Cells a second.
constexpr Fixed blast_radius = 2.4, self_blast_radius = 1.6;
constexpr int blast_damage = 170, self_blast_damage = 20;
constexpr int drop_chance = 45;
constexpr std::array drops{Thing::health, Thing::ammo, Thing::grenade};  // By breed.

void burst_barrel(const Step& step, Item& barrel) {
  barrel.gone = true;
  ++step.state.items_gone;
  step.state.fills[step.level.cell_at(barrel.place)] = Fill::clear;
}

// One explosion. The barrels that it reaches become grenades with a short fuse, so a row goes off in turn.
void explode(const Step& step, Place place) {
  constexpr SongTime chain_delay = 150ms;
  State& state = step.state;
  step.sound(Sound::blast, place);
  const auto reaches = [&](Place other, Fixed radius) {
    return within(place, other, radius) && step.space().in_sight(place, other, Fill::door);
  };
  for (Enemy& enemy : state.enemies) {
    if (enemy.alive() && reaches(enemy.place, blast_radius))
      wound(step, enemy, dealt(step.level, blast_damage));
  }
  if (reaches(state.player.place, self_blast_radius)) hurt_player(step, self_blast_damage);
  for (Item& item : state.items) {
    if (item.thing != Thing::barrel || item.gone || state.missiles.size() == max_missiles) continue;
    if (!reaches(item.place, blast_radius)) continue;
    burst_barrel(step, item);
    state.missiles.push_back(
        {.place = item.place, .thrown = step.now - fuse_time + chain_delay, .grenade = true});
  }
}

void strike_scenery(const Step& step, Place place, int cell) {
  if (step.state.fills[cell] != Fill::barrel) return step.sound(Sound::spark, place);
  for (Item& item : step.state.items) {
    if (item.thing == Thing::barrel && step.level.cell_at(item.place) == cell) burst_barrel(step, item);
  }
  explode(step, step.level.centre_of(cell));
}

// Strikes the nearest enemy on the gun's line, or with a spread all of them, or else the scenery.
void cast_shot(const Step& step, const Gun& gun, int damage, const Enemy* already_struck) {
  const Place from = step.state.player.place, along = rb::direction(step.state.player.heading);
  const auto strike = [&](Enemy& enemy) {
    if (already_struck == nullptr) step.sound(Sound::wound, enemy.place);
    wound(step, enemy, damage);
  };
  Enemy* nearest = nullptr;
  Fixed nearest_depth = gun.range;
  for (Enemy& enemy : step.state.enemies) {
    const Fixed depth = dot(along, enemy.place - from);
    if (!enemy.alive() || &enemy == already_struck || depth <= 0 || depth >= nearest_depth) continue;
    if (abs(cross(along, enemy.place - from)) > shot_radius + depth * gun.spread) continue;
    if (!step.space().in_sight(from, enemy.place)) continue;
    nearest = &enemy;
    if (gun.spread > 0) {
      strike(enemy);
    } else {
      nearest_depth = depth;
    }
  }
  if (nearest != nullptr && gun.spread == 0) strike(*nearest);
  if (nearest != nullptr || already_struck != nullptr) return;
  const Space::Stop stop = step.space().trace(from, along, gun.range);
  if (stop.distance < gun.range) strike_scenery(step, from + along * (stop.distance - 0.1), stop.cell);
}

void launch(const Step& step, const Missile& missile) {
  if (step.state.missiles.size() < max_missiles) step.state.missiles.push_back(missile);
}

// Returns whether the missile is spent.
bool fly(const Step& step, Missile& missile) {
  State& state = step.state;
  const Place by = missile.velocity / rb::steps_per_second, to = missile.place + by;
  if (missile.grenade) {
    missile.place = step.space().slide(missile.place, by);
    if (missile.place.x != to.x) missile.velocity.x = -missile.velocity.x / 3;
    if (missile.place.y != to.y) missile.velocity.y = -missile.velocity.y / 3;
    const auto is_touched = [&](const Enemy& enemy) { return enemy.alive() && within(enemy.place, to, 0.6); };
    if (step.now < missile.thrown + fuse_time && std::ranges::none_of(state.enemies, is_touched))
      return false;
    explode(step, missile.place);
    return true;
  }
  if (within(to, state.player.place, bolt_radius)) {
    hurt_player(step, missile.damage);
    return true;
  }
  const int cell = step.level.cell_at(to);
  if (state.fills[cell] >= Fill::door ||
      (state.fills[cell] != Fill::clear && within(to, step.level.centre_of(cell), prop_radius))) {
    step.sound(Sound::spark, missile.place);
    return true;
  }
  missile.place = to;
  return false;
}

}  // namespace

int dealt(const Level& level, int damage) { return damage * damage_dealt[level.difficulty()] / 100; }

void shoot(const Step& step, Enemy* in_time) {
  Player& player = step.state.player;
  if (in_time == nullptr && step.now < player.ready) return;
  const Gun& gun = guns[player.gun];
  player.ammo -= gun.ammo;
  player.fired = step.now;
  player.ready = step.now + gun.pause;
  if (in_time == nullptr) {
    step.sound(static_cast<Sound>(player.gun), player.place);
    cast_shot(step, gun, dealt(step.level, gun.damage), nullptr);
  } else {
    const int damage = 2 * dealt(step.level, gun.damage);
    wound(step, *in_time, damage);
    if (gun.spread > 0) cast_shot(step, gun, damage, in_time);
  }
  // The fork needs no ammunition.
  if (!player.can_use(player.gun)) player.slot = player.gun = fork_slot;
}

void lob_grenade(const Step& step) {
  Player& player = step.state.player;
  if (player.stock[grenade_slot] == 0) return;
  --player.stock[grenade_slot];
  launch(step, {player.place, rb::direction(player.heading) * grenade_speed, step.now, 0, true});
  step.sound(Sound::swing, player.place);
  player.slot = player.gun;
}

void loose_bolt(const Step& step, const Enemy& enemy, Fixed off_aim) {
  const Fixed angle = rb::polar(step.state.player.place - enemy.place).angle + off_aim;
  launch(step, {enemy.place, rb::direction(angle) * bolt_speed, step.now, breed_of(enemy.kind).damage});
  if (off_aim == 0) step.sound(Sound::bolt, enemy.place);
}

void fly_missiles(const Step& step) {
  // An explosion may add missiles, but never past the vector's capacity.
  std::vector<Missile>& missiles = step.state.missiles;
  for (std::size_t index = missiles.size(); index-- > 0;) {
    if (!fly(step, missiles[index])) continue;
    missiles[index] = missiles.back();
    missiles.pop_back();
  }
}

void wound(const Step& step, Enemy& enemy, int damage) {
  State& state = step.state;
  enemy.health = std::max(0, enemy.health - damage);
  enemy.wounded = enemy.seen = step.now;
  if (enemy.act == Act::waiting) enemy.begin(Act::hunting, step.now);
  // The mark keeps its wearer standing until the spell is over.
  if (enemy.health > 0 || enemy.marked) return;
  enemy.begin(Act::dying, step.now);
  ++state.kills;
  step.award(breed_of(enemy.kind).points, {.kind = Event::Kind::sound,
                                           .time = step.now,
                                           .index = static_cast<int>(Sound::death),
                                           .subject = subject_for(enemy.place)});
  if (!state.random.percent(step.level.is_song() ? drop_chance / 3 : drop_chance)) return;
  const Thing drop = drops[static_cast<int>(enemy.kind) - static_cast<int>(Thing::drummer)];
  state.dropped()[state.drops++ % max_drops] = {drop, enemy.place};
}

void hurt_player(const Step& step, int damage) {
  Player& player = step.state.player;
  if (step.now < player.revived + revival_grace) return;
  const int health = step.judge.tally().health;
  damage = damage * damage_taken[step.level.difficulty()] / 100;
  if (step.level.is_song()) {
    if (!step.is_overtime()) damage /= song_damage_divisor;
  } else if (damage >= health && player.lives > 0 && --player.lives > 0) {
    damage = 0;
    step.judge.heal(full_health);
    player.place = player.checkpoint;
    player.velocity = {};
    player.revived = step.now;
  }
  step.judge.hurt(damage, 0, step.now);
}

}  // namespace game::raid
