#include "modes/ride/models.hpp"

namespace game::ride {
namespace {

// Pieces grow out of the ribbon between these distances, so they are whole well before the look-ahead.
constexpr float first_seen = look_ahead_distance * 1.6F, fully_grown = look_ahead_distance * 1.3F;
constexpr float beam_height = 40;

// Far pieces are drawn larger than life, or they would be a pixel or two. Missed ones shrink away.
float size_at(float ahead) {
  return ramp(ahead, first_seen, fully_grown) * (1.05F + std::max(ahead, 0.0F) / 55) *
         ramp(ahead, -3.5F, -0.5F);
}

rb::Material shadow(const Stage& stage) { return solid(stage.art[Hue::deck][0]); }

// Calls `draw(thing, index, distance)` for each that is between the eye and `reach`.
template <class Piece>
void for_each_in_sight(const Stage& stage, const std::vector<Piece>& pieces, float reach, auto draw) {
  const SongTime behind = stage.landscape.time_at(stage.space.here() - draw_behind);
  // The last one behind may still have a rail in sight.
  const int first = std::ranges::lower_bound(pieces, behind, {}, &Piece::time) - pieces.begin() - 1;
  for (int index = std::max(first, 0); index < std::ssize(pieces); ++index) {
    const Distance distance = stage.landscape.distance_at(pieces[index].time);
    if (stage.space.ahead(distance) > reach) break;
    draw(pieces[index], index, distance);
  }
}

void draw_rail(const Stage& stage, int gem, int ribbon, Distance start) {
  const Distance here = stage.space.here();
  const Distance end = stage.landscape.distance_at(stage.level.outline->hold_end(gem));
  if (end <= start) return;
  const Grade grade = stage.judge.grade(gem);
  const bool ridden =
      stage.state.rail == gem || (grade > Grade::miss && stage.state.lane == stage.level.gems()[gem].lane &&
                                  stage.now + hold_grace >= stage.level.outline->hold_end(gem));
  const bool lost = grade != Grade::none && !ridden;
  const Ramp& colors = stage.art[lost ? Hue::stone : Hue::gem];
  const float lane = stage.level.gems()[gem].lane;
  const Distance from = ridden ? std::max(start, here) : start, to = std::min(end, here + first_seen);
  stage.paint({ribbon, lane, ridden ? 0.5F : 0.38F, from, to, 4}, solid(colors[lost ? 0 : 1]));
  stage.paint({ribbon, lane, 0.14F, from, to, 6}, solid(colors[lost ? 1 : ridden ? 3 : 2]));
  if (end > from && end == to) stage.spot(ribbon, lane, end, 0.3F, 0, solid(colors[lost ? 0 : 2]), 7);
}

void draw_gems(const Stage& stage, const Model& model) {
  for_each_in_sight(
      stage, stage.level.gems(), first_seen, [&](const Target& gem, int index, Distance distance) {
        const int ribbon = stage.level.ribbon_of_gem(index);
        draw_rail(stage, index, ribbon, distance);
        const Grade grade = stage.judge.grade(index);
        const float size = size_at(stage.space.ahead(distance));
        if (grade > Grade::miss || size == 0) return;
        stage.spot(ribbon, gem.lane, distance, 0.4F * size, 0, shadow(stage), 4);
        if (grade == Grade::none && !stage.options.few_colours) {
          stage.spot(ribbon, gem.lane, distance, 0.44F * size, 0.75F, solid(stage.art[Hue::gem][0]), 6);
        }
        draw_model(stage, model,
                   {.position = stage.over(ribbon, gem.lane, distance, gem_hover * size),
                    .scale = {size, size, size},
                    .turn = stage.clock() * 2 + index % 16,
                    .hue = grade == Grade::miss ? Hue::stone : Hue::gem});
      });
}

void draw_obstacles(const Stage& stage, const Model& model) {
  for_each_in_sight(
      stage, stage.level.obstacles, first_seen, [&](const Thing& obstacle, int, Distance distance) {
        const float size = size_at(stage.space.ahead(distance)) * 0.9F;
        if (size == 0) return;
        stage.spot(obstacle.ribbon, obstacle.lane, distance, 0.5F * size, 0, shadow(stage), 4);
        draw_model(stage, model,
                   {.position = stage.over(obstacle.ribbon, obstacle.lane, distance, 0.44F * size),
                    .scale = {size, size, size}});
      });
}

void draw_bonuses(const Stage& stage, const Model& model) {
  for_each_in_sight(
      stage, stage.level.bonuses, draw_distance, [&](const Thing& bonus, int index, Distance distance) {
        const bool caught = index < stage.state.next_bonus && stage.state.launched >= bonus.time;
        const float ahead = stage.space.ahead(distance);
        if (caught || ahead < -draw_behind / 2) return;
        const int across = bonus.ribbon * lane_count + bonus.lane;
        const int ribbon = across / lane_count, lane = across % lane_count;
        const Vec3 foot = stage.over(ribbon, lane, distance, 0);
        const Ramp& colors = stage.art[Hue::gem];
        const float width = 1 + std::max(ahead, 0.0F) / 60;
        const float strength = ramp(ahead, -draw_behind / 2, 6);
        if (!stage.options.few_colours)
          stage.beam(foot, 1.5F * width, beam_height, veil(colors[1], 0.35F * strength));
        stage.beam(foot, 0.4F * width * strength, beam_height, solid(colors[2]));
        stage.spot(ribbon, lane, distance, 0.9F, 0.7F, solid(colors[2]), 6);
        const float size = width * ramp(ahead, draw_distance * 0.6F, draw_distance * 0.5F);

        draw_model(stage, model,
                   {.position = foot + Vec3{0, size, -0.5F},
                    .scale = {size, size, size},
                    .turn = 0.7F * std::sin(stage.clock() * 4)});
      });
}

}  // namespace

void draw_pieces(const Stage& stage, const Models& models) {
  draw_gems(stage, models.gem);
  draw_obstacles(stage, models.barrier);
  draw_bonuses(stage, models.star);
}

}  // namespace game::ride
