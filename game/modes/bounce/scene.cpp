#include "modes/bounce/scene.hpp"

#include "rasterbeat/gfx/blit.hpp"
#include "rasterbeat/gfx/shapes.hpp"
#include "rules/widening.hpp"

namespace game::bounce {
namespace {

constexpr float camera_distance = 9.5F;
constexpr float horizon_share = 0.3F, ball_share = 0.84F;  // Of the frame's height.
constexpr float focal_length = 0.95F;                      // In the frame's shorter sides.
constexpr float camera_lag = 0.11F;                        // Seconds.
constexpr float nearest_sprite = 5;
constexpr float mist_depth = 3;  // A ball that falls this far is lost from sight.
constexpr float strongest_bend = 0.0042F;
constexpr double bend_length = 47;  // Rows to a radian of the track's winding.
constexpr double frames_per_row = 2.2;
constexpr SongTime tile_phase = 250ms, trail_interval = 12ms, squash_time = 110ms;
constexpr double particle_wrap = 1024;  // Their z is kept small, so that it stays exact.

}  // namespace

float stretch_of(SongTime age, float rise) {
  constexpr float flattest = 0.75F;
  const float airborne = 1 + std::min(std::abs(rise) / 90, 0.14F);
  const float recovered = std::clamp(static_cast<float>(age.count()) / squash_time.count(), 0.0F, 1.0F);
  return flattest + (airborne - flattest) * recovered;
}

Scene::Scene(int theme, const ViewOptions& options) : options_(options), art_(theme, options) {}

void Scene::aim_camera(float follow, float elapsed) {
  const auto width = static_cast<float>(frame_.width), height = static_cast<float>(frame_.height);
  const float shape = width * options_.pixel_aspect / height;
  camera_.focal_y = focal_length * height * std::min(shape * 0.9F, 1.0F) / widening(options_);
  camera_.focal_x = camera_.focal_y / options_.pixel_aspect;
  camera_.centre = width / 2;
  camera_.horizon = std::floor(height * horizon_share);
  constexpr float middle = rb::track_width / 2.0F;
  followed_x_ = std::lerp(ball_.at.x, followed_x_, std::exp(-elapsed / camera_lag));
  camera_.eye = {std::lerp(middle, followed_x_, shape < 1 ? std::max(follow, 0.7F) : follow),
                 (ball_share - horizon_share) * height * camera_distance / camera_.focal_y,
                 local(ball_.at).z - camera_distance};
  const double angle = ball_.at.z / bend_length;
  camera_.bend = options_.reduced_motion
                     ? 0
                     : strongest_bend * static_cast<float>(std::sin(angle) * std::cos(angle * 0.37));
  camera_.straight = camera_distance + 5;
}

void Scene::begin(rb::SurfaceView frame, SongTime now, const Pose& ball, float follow) {
  const auto elapsed = static_cast<float>(std::max(rb::to_seconds(now - now_), 0.0));
  const bool sinks = ball_.at.height > -mist_depth && ball.at.height <= -mist_depth;
  frame_ = frame;
  now_ = now;
  ball_ = ball;
  first_row_ = static_cast<std::int64_t>(std::floor(ball.at.z - camera_distance));
  rows_ = {};
  aim_camera(follow, elapsed);
  particles_.advance(elapsed);
  if (sinks) burst({ball.at.x, -mist_depth, ball.at.z}, art_.colors.spray, 40, {0, 9, 8}, {4, 5, 4});
  if (now - trail_.back().time >= trail_interval) {
    std::shift_left(trail_.begin(), trail_.end(), 1);
    trail_.back() = {ball.at, now};
  }
}

void Scene::lay(int column, std::int64_t row, int kind) {
  if (row >= first_row_ && row < end_row()) rows_[row - first_row_][column] = kind;
}

void Scene::lay_deck(int column, std::int64_t row) {
  lay(column, row, tiles::deck + rb::scramble(row * rb::track_width + column) % tiles::deck_variants);
}

bool Scene::in_sight(Position at) const {
  const float distance = local(at).z - camera_.eye.z;
  return distance > nearest_sprite && distance < fog_end_;
}

// Things also fade as they pass the ball, so that they hide nothing.
rb::Percent Scene::fog_at(Position at) const {
  const float distance = local(at).z - camera_.eye.z;
  const float far = (distance - fog_start_) / std::max(fog_end_ - fog_start_, 1.0F);
  const float near = (camera_distance - 1 - distance) / (camera_distance - 1 - nearest_sprite);
  return static_cast<rb::Percent>(100 * std::max({far, near, 0.0F}));
}

void Scene::draw_world(const Daytime& time, float sight, float pulse) {
  fog_end_ = std::min<float>(camera_distance + sight, row_count - 2);
  fog_start_ = options_.few_colours ? fog_end_ : 0.7F * fog_end_;
  backdrop_.draw(frame_, camera_, first_row_, time, now_);
  if (ball_.at.height < 0) draw_sunken_ball();
  art_.track.draw(frame_, camera_, rows_,
                  {.phase = static_cast<int>(now_ / tile_phase & 1),
                   .thickness = 0.55F,
                   .wall = options_.few_colours ? ink : art_.colors.wall,
                   .glow = options_.few_colours ? std::nullopt : std::optional(art_.colors.glow),
                   .glow_width = 0.16F + (options_.reduced_motion ? 0 : 0.16F * pulse),
                   .fog_start = fog_start_,
                   .fog_end = fog_end_});
  if (ball_.at.height >= 0)
    draw_shadow(ball_.at, ball_size * (1.15F - 0.08F * ball_.at.height), ink, 30 + ball_.fade);
}

void Scene::draw_shadow(Position at, float width, rb::Color color, rb::Percent fade) const {
  if (!in_sight(at)) return;
  const rb::Vec3 centre = local({at.x, 0, at.z});
  const auto pixel_of = [&](float x, float z) {
    const rb::TrackCamera::Projection point = camera_.project({x, 0, z});
    return rb::Point{static_cast<int>(std::ceil(point.x - 0.5F)),
                     static_cast<int>(std::ceil(point.y - 0.5F))};
  };
  const int top = pixel_of(0, centre.z + width / 2).y, bottom = pixel_of(0, centre.z - width / 2).y;
  const int left = pixel_of(at.x - width / 2, centre.z).x, right = pixel_of(at.x + width / 2, centre.z).x;
  for (int row = static_cast<int>(centre.z - width / 2); row <= static_cast<int>(centre.z + width / 2);
       ++row) {
    for (int column = 0; column < rb::track_width; ++column) {
      if (rows_[row][column] == 0 || std::abs(column + 0.5F - at.x) > width) continue;
      const int x = pixel_of(column, centre.z).x, y = pixel_of(0, row + 1.0F).y;
      const rb::Rect tile{x, y, pixel_of(column + 1.0F, centre.z).x - x, pixel_of(0, row).y - y};
      rb::blit_scaled(rb::Canvas(frame_, tile), art_.shadow, {left, top, right - left, bottom - top},
                      {.tint = color, .fade = fade});
    }
  }
}

void Scene::draw_posts(double z) const {
  constexpr float height = 5;
  const float width = height * art_.post.size().width / art_.post.size().height;
  for (const float x : {0.0F, static_cast<float>(rb::track_width)}) {
    const Position foot{x, -0.4F, z};
    if (!in_sight(foot)) return;
    rb::blit_scaled(frame_, art_.post, standing_on(camera_.project(local(foot)), width, height),
                    {.fade = fog_at(foot), .flip = x > 0 ? rb::Flip::horizontal : rb::Flip::none});
  }
}

void Scene::draw_ring(Position centre, rb::Percent fade) const {
  constexpr float size = 2.1F;
  if (!in_sight(centre)) return;
  draw_shadow(centre, 1, ink, std::max(fade, 65));
  centre.height -= size / 2;
  rb::blit_scaled(frame_, art_.ring, standing_on(camera_.project(local(centre)), size, size),
                  {.fade = std::max(fade, fog_at(centre))});
}

void Scene::draw_marker(Position at) const {
  if (!in_sight(at)) return;
  const rb::TrackCamera::Projection centre = camera_.project(local(at));
  const float depth =
      camera_.eye.y * centre.scale_y / camera_.focal_y;  // How tall a tile of the surface looks.
  const auto draw_disc = [&](float width, rb::Paint paint) {
    rb::Rect area = standing_on(centre, width, width * depth);
    area.y += area.height / 2;
    rb::fill_ellipse(frame_, area, paint);
  };
  draw_disc(1.05F, {white, options_.few_colours ? 0 : 25});
  draw_disc(0.8F, {ink, options_.few_colours ? 0 : 15});
}

void Scene::draw_sphere(const Pose& pose, const rb::BlitOptions& options) const {
  if (!in_sight(pose.at)) return;
  const auto turned = static_cast<std::int64_t>(std::floor(pose.at.z * frames_per_row));
  rb::Rect area =
      standing_on(camera_.project(local(pose.at)), ball_size / pose.stretch, ball_size * pose.stretch);
  area.y += area.height / 10;  // Seen from above, a ball hides the point that it rests on.
  rb::blit_scaled(frame_, art_.ball.cell(ball_cell, static_cast<int>(turned & (ball_frames - 1))), area,
                  options);
}

void Scene::draw_sunken_ball() const {
  const float below = -ball_.at.height - mist_depth;
  draw_sphere(ball_, {.fade = std::max(ball_.fade, static_cast<int>(100 * (below / ball_size + 0.5F)))});
}

void Scene::draw_ghost(Position at) const {
  if (at.height > -1) draw_sphere({at}, {.fade = std::max(55, fog_at(at))});
}

void Scene::draw_ball() {
  const auto draw_spark = [&](Position at, float size, rb::Paint paint) {
    if (!in_sight(at)) return;
    at.height -= size / 2;
    rb::fill_ellipse(frame_, standing_on(camera_.project(local(at)), size, size), paint);
  };
  for (const rb::Particle& particle : particles_.alive()) {
    const double z = ball_.at.z + std::remainder(particle.position.z - ball_.at.z, particle_wrap);
    draw_spark({particle.position.x, particle.position.y, z}, 2 * particle.size(), particle.color);
  }
  if (ball_.at.height >= 0) {
    for (const auto& [at, time] : trail_) {
      const float left =
          1 - static_cast<float>((now_ - time) / 1ms) / (std::ssize(trail_) * trail_interval / 1ms);
      if (left > 0 && at.height >= 0 && ball_.at.z - at.z > 0.2 && !options_.few_colours)
        draw_spark({at.x, at.height + ball_size * 0.4F, at.z}, 0.5F * left,
                   {gold, 100 - static_cast<int>(40 * left), rb::Blend::add});
    }
    draw_sphere(ball_, {.fade = ball_.fade});
  }
}

void Scene::burst(Position at, rb::Color color, int count, rb::Vec3 velocity, rb::Vec3 spread) {
  particles_.emit({.position = {at.x, at.height, static_cast<float>(std::fmod(at.z, particle_wrap))},
                   .count = count,
                   .color = color,
                   .size = 0.13F,
                   .life = 0.55F,
                   .velocity = velocity,
                   .spread = spread,
                   .gravity = {0, -18, 0}});
}

}  // namespace game::bounce
