#include "modes/bounce/backdrop.hpp"

#include <numbers>

#include "rasterbeat/gfx/blit.hpp"
#include "rasterbeat/gfx/shapes.hpp"

namespace game::bounce {
namespace {

constexpr float art_focal = 342;  // The camera's at 640x360, for which the layers are drawn.
constexpr int floor_repeat = 16;
constexpr float haze_start = 28, haze_end = 190;
constexpr SongTime floor_phase = 250ms;
constexpr int prop_spacing = 4, props_ahead = 26;
constexpr float prop_pixels_per_tile = 14;
constexpr float prop_foot = 8;  // Pixels of a prop's picture that lie below the point it stands on.
constexpr int star_count = 140, orb_side = 52;

void draw_stars(rb::SurfaceView sky, int brightness, int size, SongTime now) {
  rb::Random random;
  for (int star = 0; star < star_count; ++star) {
    const rb::Rect area{random.below(sky.width), random.below(sky.height) * random.between(30, 100) / 100,
                        size, size};
    const int twinkle = static_cast<int>(std::abs((now / 25ms + star * 37) % 80 - 40));
    rb::fill_rect(sky, area, {white, 100 - brightness * (100 - std::min(twinkle, 40)) / 100});
  }
}

}  // namespace

rb::Rect standing_on(rb::TrackCamera::Projection foot, float width, float height) {
  const auto pixels = [](float length) { return static_cast<int>(std::lround(length)); };
  const rb::Size size{pixels(width * foot.scale_x), pixels(height * foot.scale_y)};
  return {pixels(foot.x - size.width / 2.0F), pixels(foot.y) - size.height, size.width, size.height};
}

void Backdrop::in_each_light(rb::Percent fade, const auto& draw) const {
  draw(art_[time_.from], fade);
  if (time_.progress > 0)
    draw(art_[time_.to], 100 - static_cast<int>(time_.progress * (100 - std::max(fade, 0))));
}

rb::Size Backdrop::zoomed(rb::Size size) const {
  const auto pixels = [](float length) {
    return std::max(1, static_cast<int>(std::lround(length / art_focal)));
  };
  return {pixels(size.width * camera_.focal_x), pixels(size.height * camera_.focal_y)};
}

// Repeats a layer from side to side, with its lower edge at `bottom`.
void Backdrop::draw_layer(rb::SurfaceView sky, rb::Sprite Scenery::*layer, double shift, int bottom) const {
  in_each_light(0, [&](const Scenery& scenery, rb::Percent fade) {
    const auto [width, height] = zoomed((scenery.*layer).size());
    const int start = static_cast<int>(std::fmod(shift, width));
    for (int x = start > 0 ? start - width : start; x < sky.width; x += width)
      rb::blit_scaled(sky, scenery.*layer, {x, bottom - height, width, height}, {.fade = fade});
  });
}

void Backdrop::draw_heavens(rb::SurfaceView sky, const Light& light, float turn) const {
  const float zoom = camera_.focal_y / art_focal;
  const int glow = sky.height * 2 / 5;
  rb::fill_gradient(sky, {0, 0, sky.width, glow}, light.zenith, light.sky);
  rb::fill_gradient(sky, {0, glow, sky.width, sky.height - glow}, light.sky, light.horizon);
  if (light.stars > 0) draw_stars(sky, light.stars, std::max(1, static_cast<int>(zoom)), now_);
  const rb::Point orb{sky.width * 71 / 100 + static_cast<int>(turn / 5),
                      sky.height - static_cast<int>(light.orb_height * zoom)};
  for (const auto& [side, fade] : {std::pair{orb_side * 7 / 4, 88}, {orb_side * 4 / 3, 80}, {orb_side, 0}}) {
    const auto [width, height] = zoomed({side, side});
    rb::fill_ellipse(sky, {orb.x - width / 2, orb.y - height / 2, width, height}, {light.orb, fade});
  }
  draw_layer(sky, &Scenery::clouds, turn / 4 - 3 * zoom * rb::to_seconds(now_), sky.height * 3 / 4);
}

void Backdrop::draw_sky(rb::SurfaceView sky, const Light& light) const {
  // The horizon slides against the bend, as if the camera turned into it.
  const float turn = -camera_.focal_x * (30 * camera_.bend + (camera_.eye.x - rb::track_width / 2.0F) / 200);
  if (options_.few_colours) {
    rb::fill(sky, art_.colors.plain_sky);
  } else {
    draw_heavens(sky, light, turn);
  }
  draw_layer(sky, &Scenery::far, turn / 2, sky.height);
  in_each_light(0, [&](const Scenery& scenery, rb::Percent fade) {
    const auto [width, height] = zoomed(scenery.landmark.size());
    const int middle = sky.width * 27 / 100 + static_cast<int>(turn * 0.7F);
    rb::blit_scaled(sky, scenery.landmark, {middle - width / 2, sky.height - height, width, height},
                    {.fade = fade});
  });
  draw_layer(sky, &Scenery::near, turn, sky.height);
}

// A new hour spreads over the land from the horizon.
void Backdrop::draw_land(rb::SurfaceView frame, std::int64_t first_row, const Light& light) {
  const int horizon = static_cast<int>(camera_.horizon);
  if (options_.few_colours)
    return rb::fill_rect(frame, {0, horizon, frame.width, frame.height}, art_.colors.plain_floor);
  const int repeat = floor_repeat * (art_.airborne ? 3 : 1);
  rb::FloorOptions floor{.depth = land_depth,
                         .repeat = static_cast<float>(repeat),
                         .scroll_z = static_cast<float>(first_row % repeat),
                         .haze = light.horizon,
                         .haze_start = haze_start,
                         .haze_end = haze_end};
  gorge_.draw(frame, camera_, first_row, {.texture = &art_.rock, .color = light.rock}, art_.colors.gloom,
              floor);
  const int phase = options_.reduced_motion ? 0 : static_cast<int>(now_ / floor_phase & 1);
  art_.track.draw_floor(frame, camera_, art_[time_.from].floor[phase], floor);
  const int reached = horizon + static_cast<int>((frame.height - horizon) * time_.progress * time_.progress);
  art_.track.draw_floor(frame.part({0, 0, frame.width, reached}), camera_, art_[time_.to].floor[phase],
                        floor);
}

// Even numbers stand to the left and odd ones to the right.
void Backdrop::draw_prop(rb::SurfaceView frame, float z, std::int64_t number) const {
  rb::Random random{rb::scramble(number)};
  const int kind = random.below(prop_kinds);
  const rb::Size size = art_[Hour::day].props[kind].size();
  const float away = random.uniform(0, 1), zoom = random.uniform(0.8F, 1.15F) / prop_pixels_per_tile;
  const float width = size.width * zoom, height = size.height * zoom;
  const float side = number % 2 == 0 ? -1 : 1;
  rb::Vec3 foot{rb::track_width / 2.0F + side * (gorge_reach + width / 3 + 46 * away * away), -land_depth,
                z + random.uniform(0, 2)};
  const float distance = foot.z - camera_.eye.z;
  if (distance < 6 || (options_.few_colours && random.percent(50))) return;

  const int fade = static_cast<int>(100 * (distance / (prop_spacing * props_ahead) - 0.7F) / 0.26F);
  if (art_.airborne) {
    const double bob = std::sin(rb::to_seconds(now_) + random.uniform(0, 2 * std::numbers::pi_v<float>));
    foot.y = random.uniform(-1, 2.5F) + 0.3F * static_cast<float>(bob);
  } else if (!options_.few_colours) {
    const rb::TrackCamera::Projection at = camera_.project(foot + rb::Vec3{width / 8, 0, 0});
    rb::Rect area = standing_on(at, width * 0.7F, width * 0.5F * (camera_.eye.y - foot.y) / distance);
    area.y += area.height / 2;
    rb::fill_ellipse(frame, area, {art_.colors.gloom, std::max(fade, 70)});
  }
  foot.y -= prop_foot * zoom;
  in_each_light(options_.few_colours ? (fade > 0 ? 100 : 0) : fade,
                [&](const Scenery& scenery, rb::Percent faded) {
                  rb::blit_scaled(frame, scenery.props[kind],
                                  standing_on(camera_.project(foot), width, height), {.fade = faded});
                });
}

void Backdrop::draw(rb::SurfaceView frame, const rb::TrackCamera& camera, std::int64_t first_row,
                    Daytime time, SongTime now) {
  if (time.progress >= 1) time.from = time.to;
  if (time.progress < 0 || time.from == time.to) time.progress = 0;
  camera_ = camera;
  time_ = options_.few_colours ? Daytime{} : time;
  now_ = now;
  const Light light = light_at(time_, art_.colors.zenith, art_.colors.horizon);
  draw_sky(frame.part({0, 0, frame.width, static_cast<int>(camera.horizon)}), light);
  draw_land(frame, first_row, light);
  const std::int64_t nearest = first_row / prop_spacing;
  for (std::int64_t slot = nearest + props_ahead; slot >= nearest; --slot) {
    for (const int side : {0, 1})
      draw_prop(frame, static_cast<float>(slot * prop_spacing - first_row), 2 * slot + side);
  }
}

}  // namespace game::bounce
