#include "modes/ride/stage.hpp"
#include "rasterbeat/gfx/blit.hpp"
#include "rasterbeat/gfx/shapes.hpp"

namespace game::ride {
namespace {

// Places are in the art's pixels, right of the frame's middle and up from the shore.
constexpr float open_ground = 5;  // Between the shore and where the ground is lost in haze.
constexpr float glow_height = 66, sky_height = 128;
constexpr float pan_per_radian = 150;
constexpr int star_count = 330;
constexpr float star_field_width = 1500;
constexpr float sun_radius = 30;
constexpr rb::Size cloud_size{160, 32};
constexpr float cloud_field_width = 1600;

constexpr int string_count = 7;
constexpr float art_focal = 312;  // The usual camera's, in a frame of the design's height.

class Sky {
 public:
  Sky(const Stage& stage, rb::SurfaceView target)
      : stage_(stage),
        target_(target),

        pan_(-stage.space.heading() * pan_per_radian),
        side_((stage.level.outline->seed & 64) != 0 ? 1 : -1) {
    const Vec3 ground_end = stage.space.on_ground(stage.eye.x, stage.space.here() + draw_distance);
    const std::optional seen = stage.renderer.projection().project(ground_end);
    if (!seen) return;
    scale_ = seen->pixels_per_unit * seen->depth / art_focal;
    shore_ = seen->y - open_ground * scale_;
  }

  void draw() const {
    const Art& art = stage_.art;
    draw_air();
    draw_stars();
    draw_sun();
    place(art.sky, side_ * 150 + pan_ * 0.7F, 18);
    if (!stage_.options.few_colours) draw_clouds();
    repeat(art.far, pan_, 3);
    draw_haze(48, 0.9F);
    repeat(art.near, pan_ * 1.25F, -2);
    draw_landmark(side_ * -128 + pan_ * 0.9F);
    draw_haze(15, 1);
  }

 private:
  rb::Point pixel(float x, float y) const {
    return {static_cast<int>(std::floor(target_.width / 2.0F + x * scale_ / stage_.options.pixel_aspect)),
            static_cast<int>(std::floor(shore_ - y * scale_))};
  }

  // Its size does not depend on its place, so that a moving picture keeps the same pixels.
  rb::Rect area(float middle, float foot, float width, float height) const {
    const auto whole = [](float pixels) { return std::max(static_cast<int>(std::lround(pixels)), 1); };
    const rb::Size size{whole(width * scale_ / stage_.options.pixel_aspect), whole(height * scale_)};
    const rb::Point at = pixel(middle, foot);
    return {at.x - size.width / 2, at.y - size.height, size.width, size.height};
  }

  rb::Rect band(float low, float high) const {
    return {0, pixel(0, high).y, target_.width, pixel(0, low).y - pixel(0, high).y};
  }

  void place(const rb::SpriteView& picture, float middle, float foot,
             const rb::BlitOptions& options = {}) const {
    rb::blit_scaled(target_, picture, area(middle, foot, picture.size().width, picture.size().height),
                    options);
  }

  void repeat(const rb::Sprite& layer, float pan, float foot) const {
    const float start = pan + static_cast<float>(stage_.level.outline->seed % layer.size().width);
    rb::Rect tile = area(start, foot, layer.size().width, layer.size().height);
    for (tile.x = tile.x % tile.width - tile.width; tile.x < target_.width; tile.x += tile.width) {
      rb::blit_scaled(target_, layer, tile);
    }
  }

  void draw_air() const {
    const Light& light = stage_.light;
    const float mist = 14;
    rb::fill_rect(target_, {0, 0, target_.width, pixel(0, sky_height).y}, light.zenith);
    rb::fill_gradient(target_, band(glow_height, sky_height), light.zenith, light.sky);
    rb::fill_gradient(target_, band(mist, glow_height), light.sky, light.horizon);
    rb::fill_rect(target_, band(-2 * mist, mist), light.horizon);
  }

  // Each star listens to one part, and swells with its notes.
  void draw_stars() const {
    const int ribbons = stage_.level.ribbon_count();
    std::array<float, max_featured_parts> pulses{};
    for (int ribbon = 0; ribbon < ribbons; ++ribbon)
      pulses[ribbon] = stage_.pulse(stage_.landscape.notes(ribbon));
    rb::Random random{stage_.level.outline->seed};
    const int count = static_cast<int>(star_count * std::min(scale_, 1.0F));
    for (int star = 0; star < count; ++star) {
      const float x = random.uniform(-0.5F, 0.5F) * star_field_width + pan_ * 0.5F;
      const float y = random.uniform(50, sky_height + 75);
      const float pulse = pulses[star % ribbons];
      const float strength = stage_.light.stars * ramp(y, 30, 100) * (random.uniform(0.3F, 0.7F) + pulse / 2);
      const rb::Color color = stage_.art[star % 3 == 0 ? Hue::amber : Hue::stone][3];
      const rb::Paint paint{color, static_cast<int>(100 - 100 * strength)};
      const float rays = star % 5 == 0 ? 2 * std::round(0.6F + 3 * pulse) + 1 : 1;
      rb::fill_rect(target_, area(x, y, rays, 1), paint);
      rb::fill_rect(target_, area(x, y - (rays - 1) / 2, 1, rays), paint);
    }
  }

  void draw_sun() const {
    const float middle = std::lerp(-sun_radius, sun_radius * 2, stage_.light.sun);
    const rb::Canvas above_shore(target_, band(0, sky_height));
    const auto disc = [&](float radius, rb::Paint paint) {
      rb::fill_ellipse(above_shore, area(pan_ * 0.8F, middle - radius, 2 * radius, 2 * radius), paint);
    };
    const rb::Color gold = stage_.art[Hue::amber][3];
    if (!stage_.options.few_colours) {
      const int halo = 100 - static_cast<int>(16 * stage_.light.sun);
      for (const float size : {1.6F, 1.25F}) disc(sun_radius * size, {gold, halo});
    }
    disc(sun_radius, gold);
  }

  void draw_clouds() const {
    constexpr int count = 8;
    const float drift = static_cast<float>(std::fmod(stage_.space.here() / 8, cloud_field_width));
    rb::Random random{~stage_.level.outline->seed};
    for (int cloud = 0; cloud < count; ++cloud) {
      const float along = (cloud + random.uniform(0, 0.5F)) * cloud_field_width / count + drift;
      const float x = std::fmod(along + cloud_field_width, cloud_field_width) - cloud_field_width / 2;
      place(stage_.art.clouds.cell(cloud_size, cloud % 3), x + pan_ * 0.9F, random.uniform(42, 84),
            {.fade = static_cast<int>(std::lerp(68, 22, stage_.light.sun))});
    }
  }

  // Mist over what is drawn so far, thickest at the shore.
  void draw_haze(float height, float thickness) const {
    const rb::Rect rows = band(-8, height);
    for (int y = std::max(rows.y, 0); y < rows.y + rows.height; ++y) {
      const float depth = ramp((shore_ - y) / scale_, height, 0);
      if (stage_.options.few_colours && depth < 1) continue;
      rb::fill_rect(target_, {0, y, rows.width, 1},
                    {stage_.light.horizon, static_cast<int>(100 - 100 * thickness * depth * depth)});
    }
  }

  // The string for the tune's pitch sounds.
  void draw_landmark(float middle) const {
    const float foot = -9;
    const Strings& strings = stage_.place.strings;
    const Mark* note = latest_mark(stage_.landscape.tune(), stage_.now);
    const int sounding =
        note == nullptr ? -1 : static_cast<int>(std::lround(note->level * (string_count - 1)));
    const int thickness = std::max(static_cast<int>(std::lround(scale_)), 1);
    for (int string = 0; string < string_count; ++string) {
      const float x = middle + (string - (string_count - 1) / 2.0F) * strings.gap;
      const float top = foot + std::lerp(strings.first_top, strings.last_top, string / (string_count - 1.0F));
      const float swing = string == sounding ? 3 * stage_.pulse(stage_.landscape.tune()) : 0;
      const rb::Color color =
          stage_.art[string == sounding ? Hue::stone : Hue::amber][string == sounding ? 3 : 2];
      for (const float side : {-swing, swing}) {
        const rb::Point belly = pixel(x + side, (top + foot + strings.foot) / 2);
        rb::draw_line(target_, pixel(x, top), belly, color, thickness);
        rb::draw_line(target_, belly, pixel(x, foot + strings.foot), color, thickness);
      }
    }
    place(stage_.art.landmark, middle, foot);
  }

  const Stage& stage_;
  rb::SurfaceView target_;
  float scale_ = 1, pan_;
  float side_;  // Of what hangs in the sky; the landmark stands on the other.
  float shore_ = 0;
};

}  // namespace

void draw_sky(const Stage& stage, rb::SurfaceView target) { Sky(stage, target).draw(); }

}  // namespace game::ride
