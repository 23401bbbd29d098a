#include "modes/ride/stage.hpp"

namespace game::ride {
namespace {

constexpr float thickness = 0.55F;
constexpr float kerb_width = 0.22F;
constexpr float detail_distance = 48;  // Further on there is a row for each knot only, and no paint.
constexpr float walls_distance = 80;   // Further on, sides, piers and shadows are lost in the fog.
constexpr int rows_per_pier = 18;
constexpr int rows_per_repeat = 12;  // Of every texture along a ribbon.
constexpr float lanes_from = 0.9F;   // The prominence at which paving gives way to the deck.
constexpr float closest_beats = 1.5F;
constexpr float middle_lane = (lane_count - 1) / 2.0F;

// A row of a ribbon, in the scene.
struct Cut {
  Vec3 middle;
  Profile profile;
  float v = 0;

  // `across` runs from -1 at its left edge to 1 at its right. `beyond` is a further length to the right.
  Vec3 at(float across, float beyond = 0, float up = 0) const {
    return middle + Vec3{across * profile.half_width() + beyond, up};
  }
};

class RibbonPainter {
 public:
  RibbonPainter(const Stage& stage, int ribbon)
      : stage_(stage),
        ribbon_(ribbon),
        hue_(hue_of_ribbon(stage.level, ribbon)),
        colors_(stage.art[hue_]),
        plain_(stage.options.few_colours),
        kerb_(rb::mix(colors_[2], colors_[3],
                      plain_ ? 0 : static_cast<int>(200 * stage.pulse(stage.landscape.notes(ribbon))))) {}

  void draw() const {
    const auto row_at = [&](float ahead) {
      return static_cast<std::int64_t>((stage_.space.here() + ahead) / row_spacing) / rows_per_knot *
             rows_per_knot;
    };
    const std::int64_t first = row_at(-draw_behind), coarse = row_at(detail_distance + 3),
                       end = row_at(draw_distance);
    const std::int64_t repeats_from = first / rows_per_repeat * rows_per_repeat;
    Cut near = cut(first, repeats_from);
    for (std::int64_t row = first; row < end;) {
      if (row % rows_per_pier == ribbon_ % 2 * rows_per_pier / 2) draw_pier(near);
      row += row >= coarse || is_straight(row) ? rows_per_knot : 1;
      const Cut far = cut(row, repeats_from);
      draw_stretch(near, far);
      near = far;
    }
    if (!plain_) draw_shadow(first, row_at(walls_distance));
    draw_notes();
  }

 private:
  Cut cut(std::int64_t row, std::int64_t repeats_from) const {
    const Profile profile = stage_.landscape.row(ribbon_, row);
    return {stage_.space.point(profile.x, profile.y, Distance{row_spacing} * row), profile,
            static_cast<float>(repeats_from - row) / rows_per_repeat};
  }

  // Whether one face will do from a knot to the next, with no paint on it sinking from sight.
  bool is_straight(std::int64_t row) const {
    if (row % rows_per_knot != 0) return false;
    const Profile first = stage_.landscape.row(ribbon_, row),
                  last = stage_.landscape.row(ribbon_, row + rows_per_knot);
    for (int step = 1; step < rows_per_knot; ++step) {
      const float chord = std::lerp(first.y, last.y, static_cast<float>(step) / rows_per_knot);
      if (std::abs(stage_.landscape.row(ribbon_, row + step).y - chord) > layer_gap * 0.8F) return false;
    }
    return true;
  }

  rb::Material textured(const rb::Texture& texture, rb::Color plain, float light) const {
    return plain_ ? solid(plain) : rb::Material{.texture = &texture, .light = light};
  }

  rb::Material wall(float light) const {
    if (plain_) return solid(stage_.art[Hue::deck][0]);
    return {.texture = &stage_.art.masonry, .color = colors_[1], .light = light};
  }

  // A strip of the top, between two offsets from the place `across`.
  void draw_line(const Cut& near, const Cut& far, float across, float left, float right, float up,
                 const rb::Material& material) const {
    stage_.renderer.draw({near.at(across, left, up)}, {far.at(across, left, up)}, {far.at(across, right, up)},
                         {near.at(across, right, up)}, material);
  }

  void draw_top(const Cut& near, const Cut& far, float repeats, const rb::Material& material) const {
    stage_.renderer.draw({near.at(-1), 0, near.v}, {far.at(-1), 0, far.v}, {far.at(1), repeats, far.v},
                         {near.at(1), repeats, near.v}, material);
  }

  // Climbs are lit and descents shaded, so that the tune's ups and downs show even straight ahead.
  void draw_stretch(const Cut& near, const Cut& far) const {
    const float slope = (far.profile.y - near.profile.y) / (far.middle.z - near.middle.z);
    const Ramp& deck = stage_.art[Hue::deck];
    const bool has_lanes = std::min(near.profile.prominence, far.profile.prominence) > lanes_from;
    if (has_lanes) {
      draw_top(near, far, lane_count,
               textured(stage_.art.deck, deck[1], std::clamp(1.05F + 0.9F * slope, 0.8F, 1.45F)));
      for (int lane = 1; lane < lane_count && near.middle.z < look_ahead_distance * 1.4F; ++lane) {
        const float half = std::max(
            0.025F, stage_.pixel_at(near.middle) * (plain_ ? 0.5F : 0.4F) * stage_.options.pixel_aspect);
        draw_line(near, far, 2.0F * lane / lane_count - 1, -half, half, layer_gap, solid(deck[3]));
      }
    } else {
      draw_top(near, far, 1, textured(stage_.art.paving(hue_), colors_[0], 1.2F + 0.9F * slope));
    }
    const float kerb =
        has_lanes || near.middle.z < detail_distance ? kerb_width * near.profile.lane_width() : 0;
    for (const float side : {-1.0F, 1.0F}) {
      if (kerb > 0) draw_line(near, far, side, 0, side * kerb, 0, solid(kerb_));
      const Vec3 start = near.at(side, side * kerb), end = far.at(side, side * kerb), down{0, -thickness};
      if (start.z > walls_distance || side * dot(cross(end - start, down), stage_.eye - start) < 0) continue;
      stage_.renderer.draw({start, near.v * 4, 0}, {end, far.v * 4, 0}, {end + down, far.v * 4, 0.5F},
                           {start + down, near.v * 4, 0.5F}, wall(side < 0 ? 1.25F : 0.8F));
    }
  }

  void draw_pier(const Cut& top) const {
    if (top.middle.z > walls_distance) return;
    const float half = 0.5F * top.profile.lane_width() + 0.2F;
    const Vec3 head = top.at(0, 0, -thickness),
               down{0, stage_.space.on_ground(0, stage_.space.here() + head.z).y - head.y};
    const auto face = [&](Vec3 from, Vec3 to, float light) {
      const float courses = -down.y / 2;
      stage_.renderer.draw({head + from, 0, 0}, {head + to, 0.5F, 0}, {head + to + down, 0.5F, courses},
                           {head + from + down, 0, courses}, wall(light));
    };
    const float side = head.x > stage_.eye.x ? -half : half;
    face({-half}, {half}, 0.95F);
    face({side}, {side, 0, 0.7F}, side < 0 ? 1.25F : 0.65F);
  }

  void draw_shadow(std::int64_t first, std::int64_t end) const {
    const int step = 2 * rows_per_knot;
    const auto on_ground = [&](std::int64_t row) {
      Cut shadow = cut(row, 0);
      shadow.middle =
          stage_.space.on_ground(shadow.profile.x + 1, Distance{row_spacing} * row) + Vec3{0, 0.08F};
      return shadow;
    };
    Cut near = on_ground(first / step * step);
    for (std::int64_t row = first / step * step + step; row < end; row += step) {
      const Cut far = on_ground(row);
      draw_top(near, far, 1, solid(rb::mix(stage_.place.shadow, stage_.light.zenith, 110)));
      near = far;
    }
  }

  // A piano roll: low notes on the left. Each note warms as it comes, and shines while it sounds. Where the
  // ribbon has lanes, they keep to its kerbs so that none is taken for a gem.
  void draw_notes() const {
    const Landscape& landscape = stage_.landscape;
    for (const Mark& mark :
         marks_from(landscape.notes(ribbon_), landscape.time_at(stage_.space.here() - draw_behind))) {
      const Distance from = landscape.distance_at(mark.start);
      const float ahead = stage_.space.ahead(from);
      if (ahead > detail_distance) break;
      const Distance to = std::max(from + 0.5, std::min(landscape.distance_at(mark.end) - 0.3,
                                                        stage_.space.here() + detail_distance + 0.5));
      const float warmth = ramp(ahead, look_ahead_distance, look_ahead_distance / 4);
      if (landscape.profile(ribbon_, from).prominence > lanes_from) {
        const float kerb_middle = middle_lane + 0.5F + kerb_width / 2;
        for (const float side : {-kerb_middle, kerb_middle}) {
          stage_.paint({ribbon_, middle_lane + side, kerb_width, from, std::min(to, from + 1)},
                       solid(stage_.art[Hue::stone][3]));
        }
        continue;
      }
      const float lane = std::lerp(0.3F, lane_count - 1.3F, mark.level);
      const float width = 0.9F * ramp(ahead, detail_distance, detail_distance - 8);
      const int weight = plain_ ? rb::full_weight : static_cast<int>(warmth * rb::full_weight);
      stage_.paint({ribbon_, lane, width, from, to, 2}, solid(rb::mix(colors_[2], colors_[3], weight)));
      if (plain_ || warmth == 0) continue;
      stage_.paint({ribbon_, lane, 1.6F, from - 0.2, to + 0.2}, glow(colors_[2], 0.5F * warmth));
    }
  }

  const Stage& stage_;
  int ribbon_;
  Hue hue_;
  const Ramp& colors_;
  bool plain_;
  rb::Color kerb_;
};

// Calls `draw(ribbon, distance)` for each of `times` that is in sight and not crowded by the one before it.
void for_each_line(const Stage& stage, std::span<const SongTime> times, auto draw) {
  const Landscape& landscape = stage.landscape;
  auto time = std::ranges::lower_bound(times, landscape.time_at(stage.space.here() - draw_behind));
  for (; time != times.end(); ++time) {
    const Distance distance = landscape.distance_at(*time);
    if (stage.space.ahead(distance) > detail_distance) break;
    if (time != times.begin() && distance - landscape.distance_at(time[-1]) < closest_beats) continue;
    draw(stage.level.legs[landscape.leg_at(*time)].ribbon, distance);
  }
}

void draw_lamp(const Stage& stage, Vec3 foot) {
  const float grown = ramp(foot.z, detail_distance, detail_distance - 8) * ramp(foot.z, -2, 1);
  const Vec3 lamp = foot + Vec3{0, 0.85F * grown}, across{0.13F * grown}, up{0, 0.2F * grown};
  stage.beam(foot, 0.2F * grown, grown, solid(stage.art[Hue::stone][1]));
  stage.ring(lamp - Vec3{0, 0, 0.02F}, across, up, 0, solid(stage.art[Hue::amber][3]), 6);
  if (stage.options.few_colours) return;
  stage.ring(lamp, across * 2.4F, up * 1.7F, 0, glow(stage.art[Hue::amber][1], 0.5F));
}

void draw_beats(const Stage& stage) {
  const auto line = [&](int ribbon, Distance distance, float depth, rb::Color color, int layer) {
    stage.paint({ribbon, middle_lane, lane_count, distance - depth / 2, distance + depth / 2, layer},
                solid(color));
  };
  for_each_line(stage, stage.level.outline->beats, [&](int ribbon, Distance distance) {
    line(ribbon, distance, 0.12F + stage.space.ahead(distance) / 70, stage.art[Hue::violet][1], 2);
  });
  for_each_line(stage, stage.bars, [&](int ribbon, Distance distance) {
    line(ribbon, distance, 0.22F + stage.space.ahead(distance) / 60, stage.art[Hue::violet][2], 3);
    for (const float lane : {-0.62F, lane_count - 0.38F})
      draw_lamp(stage, stage.over(ribbon, lane, distance, 0));
  });
}

// Arrows warn of each leap, and point the way that it goes.
void draw_takeoffs(const Stage& stage) {
  const Landscape& landscape = stage.landscape;
  const std::vector<Leg>& legs = stage.level.legs;
  for (int leg = std::max(stage.state.leg, 1); leg < std::ssize(legs); ++leg) {
    const Distance takeoff = landscape.distance_at(legs[leg].takeoff);
    if (stage.space.ahead(takeoff) > detail_distance) break;
    const int ribbon = legs[leg - 1].ribbon;
    const float veer = landscape.course(leg, takeoff).x - landscape.course(leg - 1, takeoff).x;
    const Vec3 way = veer == 0 ? Vec3{0, 0, 1} : Vec3{veer > 0 ? 1.0F : -1.0F}, side{way.z, 0, way.x};
    const rb::Material paint = solid(stage.art[hue_of_ribbon(stage.level, legs[leg].ribbon)][2]);
    for (int arrow = 0; arrow < 3 * lane_count; ++arrow) {
      // Each lies between two rows, where the ribbon is flat.
      const int rows_back = 1 + arrow / lane_count * 2, lane = arrow % lane_count;
      const Distance middle = (std::floor(takeoff / row_spacing) - rows_back + 0.5) * row_spacing;
      const auto corner = [&](Vec3 at) {
        return rb::Vertex{
            stage.over(ribbon, lane + at.x / 3, middle + at.z * row_spacing / 2, 2.5F * layer_gap)};
      };
      stage.renderer.draw(corner(way), corner(side - way), corner(side * -1 - way), paint);
    }
  }
}

// The lane that the ship is in is lit some way ahead, which tells at a glance whether a gem is in it.
void draw_strike_line(const Stage& stage) {
  const Distance here = stage.space.here();
  const int ribbon = stage.level.legs[stage.state.leg].ribbon;
  const Ramp& blue = stage.art[Hue::blue];
  const bool on_course = stage.state.ribbon(stage.level) == ribbon;
  if (on_course && !stage.options.few_colours) {
    constexpr int steps = 5;
    for (int step = 0; step < steps; ++step) {
      stage.paint({ribbon, 1.0F * stage.state.lane, 0.94F, here + 2.5 * step, here + 2.5 * (step + 1), 1},
                  glow(blue[0], 0.09F * (steps - step)));
    }
  }
  const float half = std::max(0.05F, stage.pixel_at(stage.over(ribbon, middle_lane, here, 0)));
  stage.paint({ribbon, middle_lane, lane_count + 2 * kerb_width, here - half, here + half, 5},
              solid(stage.art[Hue::stone][3]));
  for (int lane = 0; lane < lane_count; ++lane) {
    const bool own = on_course && lane == stage.state.lane;
    const float struck = own ? ramp(seconds(stage.now - stage.state.struck), 0.15F, 0) : 0;
    stage.spot(ribbon, lane, here, 0.36F + 0.1F * struck, 0.72F * (1 - struck), solid(blue[own ? 3 : 2]), 7);
  }
}

}  // namespace

void draw_track(const Stage& stage) {
  const int ribbons = stage.level.ribbon_count();
  const int nearest = stage.state.ribbon(stage.level);
  for (int ribbon = nearest; ribbon < ribbons; ++ribbon) RibbonPainter(stage, ribbon).draw();
  for (int ribbon = nearest - 1; ribbon >= 0; --ribbon) RibbonPainter(stage, ribbon).draw();
  draw_beats(stage);
  draw_takeoffs(stage);
  draw_strike_line(stage);
}

}  // namespace game::ride
