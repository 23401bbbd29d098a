#include "modes/ride/ship.hpp"

#include <numbers>

namespace game::ride {
namespace {

constexpr float hover = 0.42F;
constexpr float nose_up = 0.14F;  // Radians. It shows the camera more of the wings.
constexpr float nose_gap = 0.3F;  // The strike line stays in sight ahead of it.
constexpr SongTime wake_interval = 16ms, spark_interval = 25ms;
constexpr float ripple_height = 0.2F;
constexpr float trail_half_width = 0.085F, trail_speed = 12;
constexpr float trail_seconds = 0.16F, ripple_seconds = 0.28F;
constexpr float squash_seconds = 0.2F, wobble_seconds = 0.35F, crash_seconds = 0.4F;
constexpr SongTime stalest_event = 1s;
constexpr SongTime spark_head_start = 50ms;  // Or their first frame would be one blot.

// A swing that dies away within `length` seconds, starting from its full extent.
float shudder(SongTime since, float length, float swings) {
  const float share = ramp(seconds(since), 0, length);
  return (1 - share) * std::cos(share * swings * std::numbers::pi_v<float>);
}

Vec3 mirrored(Vec3 point, float side) { return {point.x * side, point.y, point.z}; }

template <class Item, std::size_t count>
void push_front(std::array<Item, count>& items, const Item& item) {
  std::shift_right(items.begin(), items.end(), 1);
  items.front() = item;
}

}  // namespace

// Sparks fly out sideways and fall behind, away from the gems to come.
void Ship::spray(const Stage& stage, SongTime time, Vec3 from, rb::Color color, int count, float force) {
  particles_.emit({.position = from + Vec3{0, ripple_height},
                   .count = count,
                   .color = color,
                   .size = 0.06F + 0.016F * force,
                   .life = 0.6F,
                   .velocity = {0, force * 0.5F, -1.5F},
                   .spread = {force * 1.7F, force * 0.7F, force * 0.5F},
                   .gravity = {0, -9, -7}},
                  seconds(stage.now - time + spark_head_start));
}

void Ship::answer(const Stage& stage, const Event& event, Vec3 ground) {
  const Art& art = stage.art;

  const auto burst = [&](Vec3 foot, Hue sparks, Hue ring, float force) {
    spray(stage, event.time, foot, art[sparks][2], static_cast<int>(2 * force), force);
    spray(stage, event.time, foot, art[ring][3], static_cast<int>(3 * force), force);
    push_front(ripples_, {event.time, foot.x, art[ring][2], force / 5});
  };
  const auto gem_foot = [&] {
    return stage.over(stage.level.ribbon_of_gem(event.index), stage.level.gems()[event.index].lane,
                      stage.space.here(), 0);
  };
  switch (event.kind) {
    case Event::Kind::hit:
    case Event::Kind::regrade:
      if (event.grade == Grade::perfect) {
        burst(gem_foot(), Hue::gem, Hue::amber, 5);
      } else {
        burst(gem_foot(), Hue::gem, Hue::blue, event.grade == Grade::great ? 4 : 3);
      }
      squashed_ = event.time;
      break;
    case Event::Kind::miss:
      spray(stage, event.time, gem_foot(), art[Hue::stone][1], 10, 2);
      wobbled_ = event.time;
      break;
    case Event::Kind::stray:
      spray(stage, event.time, ground, art[Hue::stone][0], 6, 2);
      wobbled_ = event.time;
      break;
    case Event::Kind::hurt:
      burst(ground, Hue::hazard, Hue::hazard, 7);
      crashed_ = wobbled_ = squashed_ = event.time;
      break;
    case Event::Kind::hold: burst(ground, Hue::gem, Hue::amber, 4); break;
    case Event::Kind::bonus: burst(ground, Hue::gem, Hue::amber, 8); break;
    case Event::Kind::leap: burst(ground, Hue::stone, Hue::blue, 3); break;
    case Event::Kind::sound: break;
    case Event::Kind::visit:
    case Event::Kind::carry:
      spray(stage, event.time, ground, art[hue_of_ribbon(stage.level, event.index)][3], 6, 3);
      break;
  }
}

void Ship::update(const Stage& stage, const Flight& flight, float elapsed) {
  particles_.advance(elapsed);
  for (const Event& event : stage.judge.events()) {
    // A paused game may show the same events again.
    if (elapsed > 0 && stage.now - event.time < stalest_event) answer(stage, event, flight.ground());
  }
  if (airborne_ && flight.altitude() == 0) {
    spray(stage, stage.now, flight.ground(), stage.art[Hue::stone][2], 12, 3);
    squashed_ = stage.now;
  }
  airborne_ = flight.altitude() > 0;
  if (stage.state.rail >= 0 && stage.now - sparked_ >= spark_interval) {
    spray(stage, stage.now, flight.ground(), stage.art[Hue::gem][3], 2, stage.state.rail_key < 0 ? 2 : 3.5F);
    sparked_ = stage.now;
  }
  if (stage.now - wake_.front().time >= wake_interval) {
    const Pose posed = pose(stage, flight);
    push_front(wake_, {stage.now, {posed.apply(mirrored(ship_nozzle, -1)), posed.apply(ship_nozzle)}});
  }
}

float Ship::shake(SongTime now) const { return 0.02F * shudder(now - crashed_, crash_seconds, 7); }

Pose Ship::pose(const Stage& stage, const Flight& flight) const {
  const SongTime now = stage.now;
  const float squash = 0.24F * shudder(now - std::max(squashed_, stage.state.struck), squash_seconds, 2);
  const float stretch = std::min(flight.altitude() * 0.2F, 0.2F);
  const float roll = smooth_ramp(seconds(now - stage.state.launched), 0, seconds(launch_time));
  const bool calm = stage.options.reduced_motion;
  const float bob = calm ? 0 : 0.025F * std::sin(stage.clock() * 5);
  const float wobble = calm ? 0 : 0.35F * shudder(now - wobbled_, wobble_seconds, 4);
  const bool hurt = seconds(now - crashed_) < crash_seconds / 2;
  return {.position = flight.ground() + Vec3{0, hover + flight.altitude() + bob - squash * 0.4F, -nose_gap},
          .scale = {1 + squash - stretch / 2, 1 - squash, 1 - squash / 2 + stretch},
          .bank = flight.bank() + wobble + (calm ? 0 : 2 * std::numbers::pi_v<float> * roll),
          .climb = flight.climb() * 0.7F + nose_up,
          .turn = flight.bank() * 0.25F,
          .hue = hurt ? std::optional(Hue::hazard) : std::nullopt};
}

// The trail turns from blue to gold with the multiplier.
void Ship::draw_trail(const Stage& stage, const Pose& posed) const {
  constexpr std::array hues{Hue::blue, Hue::violet, Hue::rose, Hue::amber};
  const Ramp& colors = stage.art[hues[stage.judge.tally().multiplier() - 1]];
  for (int engine = 0; engine < 2; ++engine) {
    const Vec3 nozzle = mirrored(ship_nozzle, engine == 0 ? -1 : 1);
    const Vec3 start = posed.apply(nozzle);
    Vec3 last = start, last_half{trail_half_width};
    for (const Wake& wake : wake_) {
      const float age = seconds(stage.now - wake.time);
      if (age > trail_seconds) break;
      // The ship drags it along, so that a change of lane bends it and does not break it.
      const float share = age / trail_seconds;
      const Vec3 next =
          start + (wake.nozzles[engine] - start) * (share * 0.6F) - Vec3{0, 0, age * trail_speed};
      const Vec3 half{trail_half_width * (1 - share * share)};
      stage.renderer.draw({last - last_half}, {next - half}, {next + half}, {last + last_half},
                          veil(colors[2], 1));
      last = next;
      last_half = half;
    }

    const float length = 0.3F + 0.35F * stage.pulse(stage.landscape.tune()) + (airborne_ ? 0.5F : 0);
    const auto flame = [&](float share, const rb::Material& material) {
      const Vec3 half{0.13F * share};
      stage.renderer.draw({posed.apply(nozzle - half)}, {posed.apply(nozzle + half)},
                          {posed.apply(nozzle - Vec3{0, 0, length * share})}, material);
    };
    flame(1, glow(stage.art[Hue::blue][2], 0.8F));
    flame(0.6F, glow(stage.art[Hue::blue][3], 1));
  }
}

// They lie flat, and are never green, so that they neither hide a gem nor pass for one.
void Ship::draw_ripples(const Stage& stage, const Flight& flight) const {
  const Vec3 along{0, std::sin(flight.climb()), std::cos(flight.climb())};
  for (const Ripple& ripple : ripples_) {
    const float share = ramp(seconds(stage.now - ripple.time), 0, ripple_seconds);
    if (share == 1) continue;
    const Vec3 middle{ripple.x, flight.ground().y + ripple_height};
    const float radius = ripple.size * (0.45F + 0.7F * std::sqrt(share));
    stage.ring(middle, {radius}, along * radius, 0.6F + 0.4F * std::sqrt(share), solid(ripple.color), 16);
    const float reach = ripple.size * (1.3F + 2 * share), waist = ripple.size * 0.12F * ramp(share, 0.7F, 0);
    const rb::Material white = glow(stage.art[Hue::stone][3], 0.9F);
    stage.ring(middle, {reach}, {0, waist}, 0, white, 4);
    stage.beam(middle, 2 * waist, reach / 2, white);
  }
}

void Ship::draw(const Stage& stage, const Flight& flight, const Model& model) const {
  const Pose posed = pose(stage, flight);
  Pose flat{.position = flight.ground() + Vec3{0.06F, 9 * layer_gap, -nose_gap},
            .climb = flight.climb(),
            .turn = posed.turn};
  flat.scale = Vec3{posed.scale.x * std::cos(posed.bank), 0, 1} * (1 / (1 + flight.altitude() / 4));
  for (const Facet& facet : model) {
    stage.renderer.draw({flat.apply(facet.a)}, {flat.apply(facet.b)}, {flat.apply(facet.c)},
                        {.color = stage.art[Hue::deck][0], .light = 0.7F});
  }
  draw_model(stage, model, posed);
  draw_trail(stage, posed);
  draw_ripples(stage, flight);
  particles_.draw(stage.renderer);
}

}  // namespace game::ride
