#include "modes/ride/light.hpp"

#include <span>

#include "modes/ride/curves.hpp"

namespace game::ride {
namespace {

using rb::rgb;

constexpr SongTime fade_time = 2s;

// Dark and pure, so that little is dithered and the ribbons stand out.
constexpr std::array bold_hours{
    Light{rgb(0x000000), rgb(0x800080), rgb(0xFF8000), rgb(0x000080), rgb(0xFFFFFF), 0.8F, 1},
    Light{rgb(0x000000), rgb(0x000080), rgb(0x0080FF), rgb(0x000080), rgb(0xFFFFFF), 0, 1},
    Light{rgb(0x000080), rgb(0x800080), rgb(0xFF80FF), rgb(0x000080), rgb(0xFFFFFF), 0.5F, 1}};

Light mixed(const Light& from, const Light& to, float share) {
  const auto mix = [&](rb::Color Light::*color) {
    return rb::mix(from.*color, to.*color, static_cast<int>(std::lround(share * rb::full_weight)));
  };
  return {mix(&Light::zenith),
          mix(&Light::sky),
          mix(&Light::horizon),
          mix(&Light::ground_tint),
          mix(&Light::prop_tint),
          std::lerp(from.sun, to.sun, share),
          std::lerp(from.stars, to.stars, share)};
}

auto section_after(const Outline& outline, SongTime time) {
  return std::ranges::upper_bound(outline.sections, std::max(time, SongTime{}), {}, &rb::Section::start);
}

}  // namespace

int section_kind(const Outline& outline, SongTime time) {
  const auto next = section_after(outline, time);
  return next == outline.sections.begin() ? 0 : std::prev(next)->kind;
}

Light light_at(const Outline& outline, SongTime time, bool few_colours) {
  const std::span<const Light> choices =
      few_colours ? bold_hours : std::span<const Light>(place_of(outline).hours);
  const auto hour_of = [&](int kind) {
    return choices[(outline.seed % choices.size() + kind) % choices.size()];
  };
  Light light = hour_of(section_kind(outline, time - fade_time));
  for (auto section = section_after(outline, time - fade_time);
       section != outline.sections.end() && section->start < time; ++section) {
    light = mixed(light, hour_of(section->kind), seconds(time - section->start) / seconds(fade_time));
  }
  return light;
}

}  // namespace game::ride
