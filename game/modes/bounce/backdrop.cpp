#include "modes/bounce/backdrop.hpp"

#include <numbers>

#include "rasterbeat/gfx/blit.hpp"
#include "rasterbeat/gfx/shapes.hpp"

namespace game::bounce {
namespace {

constexpr float art_focal = 342;  // The camera's at 640x360, for which the layers are drawn.
constexpr int floor_repeat = 16;
constexpr float haze_start = 18, haze_end = 190;
constexpr SongTime floor_phase = 250ms;
constexpr int prop_spacing = 5, props_ahead = 22;
constexpr float prop_pixels_per_tile = 14;
constexpr float prop_foot = 8;  // Pixels of a prop's picture that lie below the point it stands on.
constexpr int star_count = 140;

Light light_of(Hour hour, const Colors& colors) {
  switch (hour) {
    case Hour::sunset: return {rb::rgb(0x3848B8), rb::rgb(0xFFC050), rb::rgb(0x601878), 25, 0};
    case Hour::night: return {rb::rgb(0x000010), rb::rgb(0x70E0F8), rb::rgb(0x081070), 56, 100};
    case Hour::dawn: return {rb::rgb(0x4858C8), rb::rgb(0xFFE8B8), rb::rgb(0x7060C0), 26, 35};
    default: return {colors.zenith, colors.horizon, colors.horizon, 0, 0};
  }
}

rb::Sprite zoomed(const rb::Sprite& sprite, float across, float up) {
  const auto scaled = [](int length, float zoom) {
    return std::max(1, static_cast<int>(std::lround(length * zoom)));
  };
  rb::Surface surface({scaled(sprite.size().width, across), scaled(sprite.size().height, up)});
  rb::blit_scaled(surface, sprite.pixels(), surface.view().bounds());
  return rb::Sprite(std::move(surface), clear);
}

// Repeats a layer from side to side, with its lower edge at `bottom`.
void draw_layer(rb::SurfaceView sky, const rb::Sprite& layer, double shift, int bottom) {
  const auto [width, height] = layer.size();
  const int start = static_cast<int>(std::fmod(shift, width));
  for (int x = start > 0 ? start - width : start; x < sky.width; x += width)
    rb::blit(sky, layer, {x, bottom - height});
}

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

Light Light::between(Hour from, Hour to, float progress, const Colors& colors) {
  const Light first = light_of(from, colors), second = light_of(to, colors);
  const int weight = static_cast<int>(std::clamp(progress, 0.0F, 1.0F) * rb::full_weight);
  const auto level = [&](int Light::*field) {
    return first.*field + (second.*field - first.*field) * weight / rb::full_weight;
  };
  const int share = level(&Light::wash_share);
  return {rb::mix(first.zenith, second.zenith, weight), rb::mix(first.horizon, second.horizon, weight),
          rb::mix(first.wash, second.wash,
                  std::min(second.wash_share * weight / std::max(share, 1), rb::full_weight)),
          share, level(&Light::stars)};
}

rb::Rect standing_on(rb::TrackCamera::Projection foot, float width, float height) {
  const auto pixels = [](float length) { return static_cast<int>(std::lround(length)); };
  const rb::Size size{pixels(width * foot.scale_x), pixels(height * foot.scale_y)};
  return {pixels(foot.x - size.width / 2.0F), pixels(foot.y) - size.height, size.width, size.height};
}

void Backdrop::fit_layers(float zoom) {
  if (zoom == zoom_) return;
  zoom_ = zoom;
  const float across = zoom / options_.pixel_aspect;
  clouds_ = zoomed(art_.clouds, across, zoom);
  far_ = zoomed(art_.far, across, zoom);
  near_ = zoomed(art_.near, across, zoom);
  landmark_ = zoomed(art_.landmark, across, zoom);
}

void Backdrop::draw_sky(rb::SurfaceView sky, const Light& light, float turn, SongTime now) const {
  if (options_.few_colours) {
    rb::fill(sky, art_.colors.plain_sky);
  } else {
    rb::fill_gradient(sky, sky.bounds(), light.zenith, light.horizon);
    if (light.stars > 0) draw_stars(sky, light.stars, std::max(1, static_cast<int>(zoom_)), now);
    draw_layer(sky, clouds_, turn / 4 - 3 * zoom_ * rb::to_seconds(now), sky.height * 3 / 4);
  }
  draw_layer(sky, far_, turn / 2, sky.height);
  const auto [width, height] = landmark_.size();
  rb::blit(sky, landmark_,
           {sky.width * 27 / 100 - width / 2 + static_cast<int>(turn * 0.7F), sky.height - height});
  draw_layer(sky, near_, turn, sky.height);
}

// Even numbers stand to the left and odd ones to the right.
void Backdrop::draw_prop(rb::SurfaceView frame, const rb::TrackCamera& camera, float z, std::int64_t number,
                         SongTime now) const {
  rb::Random random{rb::scramble(number)};
  const rb::Sprite& sprite = art_.props[random.below(prop_kinds)];
  const float away = random.uniform(0, 1), zoom = random.uniform(0.8F, 1.15F) / prop_pixels_per_tile;
  const float width = sprite.size().width * zoom, height = sprite.size().height * zoom;
  const float side = number % 2 == 0 ? -1 : 1;
  rb::Vec3 foot{rb::track_width / 2.0F + side * (10.5F + width / 2 + 46 * away * away), -floor_depth(),
                z + random.uniform(0, 2)};
  const float distance = foot.z - camera.eye.z;
  if (distance < 6 || (options_.few_colours && random.percent(50))) return;

  const int fade = static_cast<int>(100 * (distance / (prop_spacing * props_ahead) - 0.7F) / 0.26F);
  if (art_.airborne) {
    const double bob = std::sin(rb::to_seconds(now) + random.uniform(0, 2 * std::numbers::pi_v<float>));
    foot.y = random.uniform(-3, 1) + 0.3F * static_cast<float>(bob);
  } else if (!options_.few_colours) {
    const rb::TrackCamera::Projection at = camera.project(foot + rb::Vec3{width / 8, 0, 0});
    rb::Rect area = standing_on(at, width * 0.7F, width * 0.5F * (camera.eye.y - foot.y) / distance);
    area.y += area.height / 2;
    rb::fill_ellipse(frame, area, {art_.colors.shadow, std::max(fade, 65)});
  }
  foot.y -= prop_foot * zoom;
  rb::blit_scaled(frame, sprite, standing_on(camera.project(foot), width, height),
                  {.fade = options_.few_colours ? (fade > 0 ? 100 : 0) : fade});
}

void Backdrop::draw(rb::SurfaceView frame, const rb::TrackCamera& camera, std::int64_t first_row,
                    std::span<const rb::TrackRow> rows, const Light& light, SongTime now) {
  fit_layers(camera.focal_y / art_focal);
  // The horizon slides against the bend, as if the camera turned into it.
  const float turn = -camera.focal_x * (30 * camera.bend + (camera.eye.x - rb::track_width / 2.0F) / 200);
  draw_sky(frame.part({0, 0, frame.width, static_cast<int>(camera.horizon)}), light, turn, now);

  const bool plain = options_.few_colours;
  const float reach = art_.airborne ? 2 : 1;
  const int repeat = floor_repeat * (art_.airborne ? 4 : 1);
  art_.track.draw_floor(frame, camera, art_.floor[options_.reduced_motion ? 0 : now / floor_phase & 1], rows,
                        {.depth = floor_depth(),
                         .repeat = static_cast<float>(repeat),
                         .scroll_z = static_cast<float>(first_row % repeat),
                         .haze = plain ? art_.colors.plain_floor : light.horizon,
                         .haze_start = plain ? 0 : haze_start * reach,
                         .haze_end = plain ? 0 : haze_end * reach,
                         .shadow = art_.colors.shadow,
                         .shadow_fade = art_.airborne ? 100 : 55});
  const std::int64_t nearest = first_row / prop_spacing;
  for (std::int64_t slot = nearest + props_ahead; slot >= nearest; --slot) {
    for (const int side : {0, 1})
      draw_prop(frame, camera, static_cast<float>(slot * prop_spacing - first_row), 2 * slot + side, now);
  }
  if (!plain && light.wash_share > 0) rb::fill(frame, {light.wash, 100 - light.wash_share});
}

}  // namespace game::bounce
