#include "modes/raid/sim.hpp"

namespace game::raid {
namespace {

constexpr std::array<Breed, 3> breeds{{
    {150, 20, 150, 2.3, 0.9, 1.3, 450ms, 900ms},
    {100, 15, 100, 1.5, 4, 8, 550ms, 1700ms},
    {70, 10, 120, 2, 3, 6, 700ms, 2200ms},
}};

constexpr int steps_between_thoughts = 12, steps_between_scents = 60;
constexpr Fixed sight = 11;
constexpr int scent_range = 18;
constexpr SongTime memory = 8s, song_memory = 2s, truce_after = 1s;
constexpr SongTime recovery = 350ms, song_pause = 6s, longest_wind_up = 1500ms;
constexpr Fixed personal_space = 0.9, slack = 0.6;
constexpr Fixed mark_distance = 2.7, company_distance = 4.4, stage_speed = 3.6;
constexpr Fixed fan = rb::degrees(16);

// In a song the drummer strikes on the drums' accents, the bugler on the beat and the knell on the tune.
SongTime strike_time(const Step& step, Thing kind) {
  const SongTime earliest = step.now + breed_of(kind).wind_up;
  const Outline& outline = *step.level.outline;
  SongTime note = SongTime::max();
  if (kind == Thing::knell) {
    const int target = step.judge.first_from(earliest);
    if (target < std::ssize(outline.chart.targets)) note = outline.chart.targets[target].time;
  } else {
    const std::vector<SongTime>& notes = kind == Thing::drummer ? outline.accents : outline.beats;
    if (const auto next = std::ranges::lower_bound(notes, earliest); next != notes.end()) note = *next;
  }
  return note <= step.now + longest_wind_up ? note : earliest;
}

void strike(const Step& step, Enemy& enemy) {
  const Breed& breed = breed_of(enemy.kind);
  enemy.begin(Act::striking, step.now, recovery);
  enemy.ready = step.now + (step.level.is_song() && !step.is_overtime() ? song_pause : breed.pause) +
                step.state.random.below(500) * 1ms;
  const Place player = step.state.player.place;
  if (enemy.kind == Thing::drummer) {
    step.sound(Sound::swing, enemy.place);
    if (within(enemy.place, player, breed.range + 0.2) && step.space().in_sight(enemy.place, player))
      hurt_player(step, breed.damage);
    return;
  }
  loose_bolt(step, enemy);
  if (enemy.kind != Thing::knell) return;
  loose_bolt(step, enemy, -fan);
  loose_bolt(step, enemy, fan);
}

// The velocity that follows the player's scent round walls and props.
Place pursuit(const Step& step, const Enemy& enemy, Fixed speed) {
  const int cell = step.level.cell_at(enemy.place), next = step.state.scent.next(step.level, cell);
  const Place way = (next == cell ? step.state.player.place : step.level.centre_of(next)) - enemy.place;
  return way / rb::polar(way).length * speed;
}

// In a song, an enemy that is not about to attack keeps where it is easily seen, with the marked one in
// front.
void keep_distance(const Step& step, Enemy& enemy, Place offset, Fixed distance) {
  const Breed& breed = breed_of(enemy.kind);
  const bool on_stage = step.level.is_song() && (enemy.marked || step.now < enemy.ready);
  const Fixed keeps = enemy.marked ? mark_distance : on_stage ? company_distance : breed.keeps;
  const Place toward = offset / distance;
  if (distance < keeps - slack / 2) {
    enemy.velocity = toward * -(on_stage ? stage_speed : breed.speed);
  } else if (distance > keeps + (on_stage ? slack : slack / 2)) {
    const bool is_open = step.space().has_room(enemy.place + toward * body_radius);
    enemy.velocity = is_open ? toward * breed.speed : pursuit(step, enemy, breed.speed);
  }
  if (enemy.marked) return;
  for (const Enemy& other : step.state.enemies) {
    if (other.alive() && within(other.place, enemy.place, personal_space))
      enemy.velocity = enemy.velocity + (enemy.place - other.place) * 2;
  }
}

bool is_ahead(const Player& player, Place place) {
  const Place facing = rb::direction(player.heading);
  return dot(facing, place - player.place) > abs(cross(facing, place - player.place));
}

// A player may skip a rest, and must not be hurt in the time skipped. So nothing attacks one who sits it out.
bool is_truce(const Step& step) {
  const int next = step.judge.first_from(step.now);
  return next < std::ssize(step.level.targets()) && !step.judge.is_due(next, step.now + count_in) &&
         step.now > step.state.player.stirred + truce_after;
}

void think(const Step& step, Enemy& enemy) {
  const Place player = step.state.player.place;
  // In a song the player's eyes are on the mark, so nothing attacks from outside the picture.
  const bool is_company = step.level.is_song() && !enemy.marked;
  const bool sees = within(enemy.place, player, sight) &&
                    (!is_company || is_ahead(step.state.player, enemy.place)) &&
                    step.space().in_sight(enemy.place, player, enemy.marked ? Fill::door : Fill::barrel);
  if (sees) enemy.seen = step.now;
  if (enemy.act == Act::waiting && sees) enemy.begin(Act::hunting, step.now);
  if (enemy.act != Act::hunting) return;

  const Breed& breed = breed_of(enemy.kind);
  if (is_truce(step)) enemy.ready = std::max(enemy.ready, step.now + truce_after);
  enemy.velocity = {};
  if (sees) {
    const Fixed distance = rb::polar(player - enemy.place).length;
    if (enemy.marked || step.now < enemy.ready || distance > breed.range)
      return keep_distance(step, enemy, player - enemy.place, distance);
    enemy.begin(Act::winding_up, step.now, strike_time(step, enemy.kind) - step.now);
  } else if (step.now - enemy.seen > (is_company ? song_memory : memory)) {
    enemy.begin(is_company ? Act::absent : Act::waiting, step.now);
  } else if (!is_company) {
    enemy.velocity = pursuit(step, enemy, breed.speed);
  }
}

}  // namespace

const Breed& breed_of(Thing kind) {
  return breeds[static_cast<int>(kind) - static_cast<int>(Thing::drummer)];
}

Enemy make_enemy(Thing kind, Place place) {
  const int health = breed_of(kind).health;
  return {.kind = kind, .place = place, .health = health, .full_health = health, .act = Act::waiting};
}

void move_enemies(const Step& step) {
  State& state = step.state;
  if (state.steps % steps_between_scents == 0) {
    const auto is_clear = [&](int cell) { return state.fills[cell] == Fill::clear; };
    state.scent.spread(step.level, step.level.cell_at(state.player.place), is_clear, scent_range);
  }
  int turn = state.steps;
  for (Enemy& enemy : state.enemies) {
    ++turn;
    if (!enemy.alive()) continue;
    if (turn % steps_between_thoughts == 0) think(step, enemy);
    if (step.now >= enemy.until) {
      if (enemy.act == Act::arriving || enemy.act == Act::striking) enemy.begin(Act::hunting, step.now);
      if (enemy.act == Act::winding_up) strike(step, enemy);
    }
    if (enemy.velocity == Place{}) continue;
    const Place by = enemy.velocity / rb::steps_per_second;
    // No crowd pushes harder than this, so a step never passes through a wall.
    const auto limited = [](Fixed part) { return std::clamp<Fixed>(part, -0.02, 0.02); };
    enemy.place = step.space().slide(enemy.place, {limited(by.x), limited(by.y)});
    enemy.walked += abs(by.x) + abs(by.y);
  }
}

}  // namespace game::raid
