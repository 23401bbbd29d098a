#include "modes/hop/view.hpp"

#include <cmath>

#include "rasterbeat/gfx/blit.hpp"
#include "rasterbeat/gfx/shapes.hpp"
#include "rasterbeat/world/animation.hpp"

namespace game::hop {
namespace {

constexpr rb::Size scene_size = *rb::frame_size(rb::Display::cpc);
constexpr int hero_x = 44;
constexpr int marker_x = 56;  // A hazard is due when its middle is here.
constexpr int pixels_ahead = scene_size.width + hazard_cell.width / 2 - marker_x;
constexpr int lowest_ground_y = 156, ledge_y = scene_size.height - ledge_height;
constexpr int sign_depth = 14;
constexpr int hero_middle = 11;  // Within his cell.

// Above the ground, for each move.
constexpr std::array<int, move_count> coin_heights{34, 7, 32}, trail_heights{37, 7, 16},
    burst_heights{6, 22, 13};

constexpr SongTime wipe_time = 350ms, stumble_time = 260ms, blow_time = 135ms, spray_interval = 40ms;

// Every scenery's palette has these.
constexpr rb::Color black = rb::cpc_colors[0], red = rb::cpc_colors[6], green = rb::cpc_colors[18],
                    cyan = rb::cpc_colors[20], yellow = rb::cpc_colors[24], white = rb::cpc_colors[26];
constexpr std::array<rb::Color, move_count> move_colors{green, cyan, yellow};

// The paces are milliseconds.
namespace clips {
constexpr rb::Clip run{"run", 0, 6, 65}, rise{"rise", 6}, fall{"fall", 7}, glide{"glide", 8, 2, 60};
constexpr rb::Clip slide{"slide", 10, 2, 70}, swing{"swing", 12, 4, 45, false}, surf{"surf", 17, 2, 70};
constexpr rb::Clip stumble{"stumble", 16}, chase{"chase", 0, 4, 100}, fidget{"fidget", 0, 2, 160};
constexpr rb::Clip spin{"spin", coin, 4, 90};
}  // namespace clips

int frame_of(const rb::Clip& clip, SongTime age) { return clip.frame_at(age / 1ms); }

// The CPC, known by its wide pixels, has few colours too, but they are the scene's own.
bool loses_colours(const ViewOptions& options) { return options.few_colours && options.pixel_aspect == 1; }

// A held strike is one blow, and then a slide on what it broke off.
bool is_surfing(const State& state, SongTime now) {
  return state.move == strike && state.sustained && state.busy(now) && now - state.began >= blow_time;
}

rb::Burst burst_at(int x, int y, int count, rb::Color color) {
  return {.position = {static_cast<float>(x), static_cast<float>(y), 0},
          .count = count,
          .color = color,
          .size = 2,
          .life = 0.45F,
          .velocity = {-15, -50, 0},
          .spread = {55, 110, 1},
          .gravity = {0, 320, 0}};
}

}  // namespace

View::View(const rb::Song& /*song*/, const Level& level, const ViewOptions& options)
    : level_(level),
      options_(options),
      art_(load_art(loses_colours(options) || options.colour_blind)),
      scene_(scene_size),
      now_(level.outline->start()) {}

int View::way_to(SongTime time) const {
  return static_cast<int>(
      rb::cell_holding(time.count() * pixels_ahead, static_cast<int>(options_.look_ahead.count())));
}

int View::x_of(SongTime time) const { return marker_x + way_to(time) - way_to(now_); }
SongTime View::time_at(int x) const {
  return options_.look_ahead * (way_to(now_) + x - marker_x) / pixels_ahead;
}
int View::ground_y(int x) const { return lowest_ground_y - level_.ground_at(time_at(x)); }

void View::react(const Moment& moment) {
  const auto seconds = static_cast<float>(rb::to_seconds(std::max<SongTime>(moment.now - now_, 0s)));
  now_ = moment.now;
  sparks_.advance(seconds);
  const int health = moment.judge.tally().health;
  const float gain = 1 - static_cast<float>(health) / full_health;
  chaser_gain_ += (gain - chaser_gain_) * (health == 0 ? 1 : std::min(1.0F, 8 * seconds));

  for (const Event& event : moment.judge.events()) {
    const auto age = static_cast<float>(rb::to_seconds(std::max<SongTime>(now_ - event.time, 0s)));
    if (event.kind == Event::Kind::miss) {
      stumbled_ = event.time;
      sparks_.emit(burst_at(hero_x, ground_y(hero_x) - 16, 8, red), age);
    } else if (event.kind == Event::Kind::hit || event.kind == Event::Kind::hold) {
      const Move move = level_.actions[level_.action_of[event.index]].move;
      const bool is_coin = level_.is_coin(event.index);
      const auto& heights = is_coin                          ? coin_heights
                            : event.kind == Event::Kind::hit ? burst_heights
                                                             : trail_heights;
      const int y = ground_y(marker_x) - heights[move];
      sparks_.emit(burst_at(marker_x, y, is_coin ? 4 : 10, is_coin ? yellow : move_colors[move]), age);
      if (event.grade == Grade::perfect) sparks_.emit(burst_at(marker_x, y, 6, white), age);
    }
  }
}

void View::draw_scenery(const rb::Canvas& canvas, const Scenery& scenery) const {
  const int way = way_to(now_);
  rb::draw_tilemap(canvas, scenery.backdrop, {way, 0});
  const rb::Size texture = scenery.ground.size();
  const int depth = texture.height - ledge_height;
  for (int x = canvas.clip().x; x < scene_size.width; ++x) {
    const int column = way + x - rb::cell_holding(way + x, texture.width) * texture.width;
    rb::blit(canvas, scenery.ground.part({column, 0, 1, depth}), {x, ground_y(x)});
    rb::blit(canvas, scenery.ground.part({column, depth, 1, ledge_height}), {x, ledge_y});
  }
}

// A new scenery sweeps in from the right.
void View::draw_sceneries() {
  const auto& scenes = level_.scenes;
  const auto scene =
      std::ranges::upper_bound(scenes.begin() + 1, scenes.end(), now_, {}, &SceneChange::time) - 1;
  scenery_ = scene->scenery;
  int edge = 0;
  if (scene != scenes.begin() && now_ < scene->time + wipe_time) {
    edge = static_cast<int>(scene_size.width * (scene->time + wipe_time - now_) / wipe_time);
    draw_scenery(scene_, art_.sceneries[scene[-1].scenery]);
  }
  draw_scenery({scene_, {edge, 0, scene_size.width, scene_size.height}}, art_.sceneries[scenery_]);
}

void View::draw_token(int token, rb::Point centre) {
  rb::blit(scene_, art_.tokens.cell(token_cell, token),
           {centre.x - token_cell.width / 2, centre.y - token_cell.height / 2});
}

void View::draw_shadow(int centre_x, int width) {
  for (int x = centre_x - width / 2; x < centre_x + width / 2; ++x)
    rb::fill_rect(scene_, {x, ground_y(x) + 1, 1, 2}, black);
}

// A drum stands on the ledge for each beat, and the balls go from drum to drum.
void View::draw_balls() {
  constexpr int bounce_height = 14;
  const std::vector<SongTime>& beats = level_.outline->beats;
  const SongTime last_seen = time_at(scene_size.width + token_cell.width);
  for (auto beat = std::ranges::lower_bound(beats, time_at(-token_cell.width));
       beat != beats.end() && *beat < last_seen; ++beat)
    draw_token(drum, {x_of(*beat), ledge_y + token_cell.height / 2});

  const auto next = std::ranges::upper_bound(beats, now_) - beats.begin();
  if (next == 0 || next == std::ssize(beats)) return;
  const double phase = rb::to_seconds(now_ - beats[next - 1]) / rb::to_seconds(beats[next] - beats[next - 1]);
  const int y = ledge_y - 2 - static_cast<int>(4 * bounce_height * phase * (1 - phase));
  for (auto to = next - 1; to <= next; ++to) {
    if (to == 0) continue;
    const SongTime place =
        beats[to - 1] + rb::from_seconds(phase * rb::to_seconds(beats[to] - beats[to - 1]));
    draw_token(phase < 0.1 ? ball + 1 : ball, {to == next ? marker_x : x_of(place), y});
  }
}

// Brackets that each sign runs into as its hazard falls due, under a dotted line.
void View::draw_marker(const State& state) {
  const rb::Color color = now_ - state.began < 100ms ? move_colors[state.move] : white;
  const int ground = ground_y(marker_x);
  for (int y = ground - 40; y < ground; y += 4) rb::fill_rect(scene_, {marker_x, y, 1, 1}, color);
  rb::draw_rect(scene_, {marker_x - 5, ground + sign_depth - 8, 11, 16}, color);
}

void View::draw_trail(int index, const State& state, const Judge& judge) {
  constexpr int spacing = 7;
  const Action& action = level_.actions[index];
  const bool gathering = judge.grade(action.target) > Grade::miss && state.dropped != index;
  const int start = x_of(action.time), end = std::min(x_of(action.hold_end), scene_size.width + spacing);
  for (int x = std::max(start + 1, gathering ? marker_x : -spacing); x <= end; ++x) {
    rb::fill_rect(scene_, {x, ground_y(x) + sign_depth - 3, 1, 6}, black);
    rb::fill_rect(scene_, {x, ground_y(x) + sign_depth - 2, 1, 4}, move_colors[action.move]);
    if ((x - start) % spacing == 0 && x - start > spacing)
      draw_token(note, {x, ground_y(x) - trail_heights[action.move]});
  }
}

// One that has been dealt with gets out of the hero's way: it is flattened, scared off or sent flying.
void View::draw_hazard(const Action& action, Grade grade) {
  const int x = x_of(action.time), ground = ground_y(x);
  const int kind = 2 * action.move + (level_.outline->chart.targets[action.target].key & 1);
  const rb::SpriteView sprite =
      art_.hazards.cell(hazard_cell, 2 * kind + frame_of(clips::fidget, now_ - level_.outline->start()));
  rb::Rect area{x - hazard_cell.width / 2, ground + 1 - hazard_cell.height, hazard_cell.width,
                hazard_cell.height};
  if (grade <= Grade::miss) {
    draw_shadow(x, 8);
    rb::blit(scene_, sprite, {area.x, area.y});
    draw_token(sign + static_cast<int>(action.move), {x, ground + sign_depth});
    return;
  }
  const int age = static_cast<int>(std::clamp<SongTime>(now_ - action.time, 0s, 2s) / 10ms);
  if (action.move == strike) {
    area.x = marker_x + age * 2;
    area.y -= 8 + age * 7;
    rb::blit_rotated(scene_, sprite, area, static_cast<float>(age * 14));
    return;
  }
  if (action.move == duck) area.y -= age * age / 24;
  if (action.move == jump && action.finish - action.time < least_jump_gap) {
    area.height = std::max(hazard_cell.height / 4, hazard_cell.height - 3 * age);
    area.y = ground + 1 - area.height;
  }
  rb::blit_scaled(scene_, sprite, area);
}

void View::draw_targets(const State& state, const Judge& judge) {
  const int first = std::max(judge.first_from(time_at(-hazard_cell.width)) - 1, 0);
  const SongTime last_seen = time_at(scene_size.width + hazard_cell.width);
  for (int target = first; judge.is_due(target, last_seen); ++target) {
    const int index = level_.action_of[target];
    const Action& action = level_.actions[index];
    if (!level_.is_coin(target)) {
      draw_trail(index, state, judge);
      draw_hazard(action, judge.grade(target));
    } else if (judge.grade(target) <= Grade::miss) {
      const int x = x_of(level_.outline->chart.targets[target].time);
      draw_token(frame_of(clips::spin, now_ - level_.outline->start()),
                 {x, ground_y(x) - coin_heights[action.move]});
    }
  }
}

int View::hero_frame(const State& state) const {
  const SongTime age = now_ - state.began;
  if (!state.busy(now_))
    return frame_of(now_ - stumbled_ < stumble_time ? clips::stumble : clips::run,
                    now_ - level_.outline->start());
  if (state.move == duck) return frame_of(clips::slide, age);
  if (state.move == strike) return frame_of(is_surfing(state, now_) ? clips::surf : clips::swing, age);
  const SongTime left = state.finish - now_, half = move_lengths[jump] / 2;
  if (std::min(age, left) > half) return frame_of(clips::glide, age);
  return frame_of(age < left ? clips::rise : clips::fall, age);
}

void View::draw_runners(const State& state) {
  constexpr int furthest_snout = 17, snout_travel = hero_x - 2 - furthest_snout;
  const int snout = furthest_snout + static_cast<int>(std::lround(chaser_gain_ * snout_travel));
  const int paws = snout - chaser_cell.width / 3;
  draw_shadow(paws - 4, 24);
  rb::blit(scene_, art_.chaser.cell(chaser_cell, frame_of(clips::chase, now_ - level_.outline->start())),
           {snout - chaser_cell.width, ground_y(paws) + 2 - chaser_cell.height});

  const int lift = state.lift(now_), ground = ground_y(hero_x);
  if (airborne_ && lift == 0) sparks_.emit(burst_at(hero_x, ground, 4, white));
  airborne_ = lift > 0;
  if (state.holding >= 0 && !airborne_ && now_ - sprayed_ >= spray_interval) {
    sprayed_ = now_;
    rb::Burst spray = burst_at(hero_x - 8, ground - 1, 2, move_colors[state.move]);
    spray.velocity.x = -70;
    sparks_.emit(spray);
  }
  // He stretches as he takes off, and is squashed as he lands.
  int height = hero_cell.height;
  if (state.move == jump && now_ - state.began < 70ms) height += 4;
  if (state.move == jump && !state.busy(now_) && now_ - state.finish < 70ms) height -= 5;
  draw_shadow(hero_x, 10 - lift / 6);
  rb::blit_scaled(scene_, art_.hero.cell(hero_cell, hero_frame(state)),
                  {hero_x - hero_middle, ground + 2 - lift - height, hero_cell.width, height});
}

// A wide frame loses some sky, and a tall or very wide one gets bars, so that shapes stay near their own.
void View::present(rb::SurfaceView frame) const {
  constexpr int fewest_rows = 160, most_rows = 240, jolt_rows = 2;
  constexpr float widest_shape = 2.4F;
  const int width =
      std::min(frame.width, static_cast<int>(std::ceil(widest_shape * frame.height / options_.pixel_aspect)));
  const float rows_per_pixel = 2.0F * scene_size.width / (static_cast<float>(width) * options_.pixel_aspect);
  const int height = std::min(frame.height, static_cast<int>(std::lround(most_rows / rows_per_pixel)));
  const int rows =
      std::clamp(static_cast<int>(std::lround(height * rows_per_pixel)), fewest_rows, scene_size.height);
  const rb::Rect area{(frame.width - width) / 2, (frame.height - height) / 2, width, height};
  const rb::SpriteView shown = scene_.view().part({0, scene_size.height - rows, scene_size.width, rows});
  if (height < frame.height || width < frame.width) rb::fill(frame, black);
  rb::blit_scaled(frame, shown, area);
  if (!options_.reduced_motion && now_ - stumbled_ < 60ms)
    rb::blit_scaled({frame, area}, shown, {area.x, area.y + jolt_rows * height / rows, area.width, height});
}

void View::draw(rb::SurfaceView frame, const State& state, const Moment& moment) {
  if (frame.width <= 0 || frame.height <= 0) return;
  react(moment);
  draw_sceneries();
  draw_balls();
  draw_marker(state);
  draw_targets(state, moment.judge);
  draw_runners(state);
  for (const rb::Particle& spark : sparks_.alive()) {
    const rb::Rect area{static_cast<int>(spark.position.x), static_cast<int>(spark.position.y), 1,
                        spark.size() > 0.7F ? 2 : 1};
    rb::fill_rect(scene_, area, spark.color);
  }
  present(frame);
}

}  // namespace game::hop
