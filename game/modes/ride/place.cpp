#include "modes/ride/place.hpp"

namespace game::ride {
namespace {

using rb::rgb;

constexpr Place lyre_sound{
    .folder = "sound",
    .hours = {{{rgb(0x201860), rgb(0x9838A0), rgb(0xF8B078), rgb(0x905060), rgb(0xF8E8E8), 0.8F, 0.7F},
               {rgb(0x100C38), rgb(0x1C3080), rgb(0x50A8E8), rgb(0x303C50), rgb(0xB8C8F8), 0, 1},
               {rgb(0x181448), rgb(0x5C38B0), rgb(0xF890D0), rgb(0x904058), rgb(0xF0D0F8), 0.45F, 0.9F},
               {rgb(0x2038A0), rgb(0x7880E8), rgb(0xF8D0C0), rgb(0x987068), rgb(0xF8F8F8), 1, 0.55F},
               {rgb(0x201040), rgb(0x782870), rgb(0xF89058), rgb(0xE03440), rgb(0xF8D0B8), 0.6F, 0.85F}}},
    .strings = {4.5F, 47, 95, 95},
    .shadow = rgb(0x1C3080),
    .swell = 0.02F};

constexpr Place harp_dunes{
    .folder = "dunes",
    .hours = {{{rgb(0x184878), rgb(0x48A0B8), rgb(0xF8D898), rgb(0x687068), rgb(0xF8F0E8), 1, 0.3F},
               {rgb(0x101038), rgb(0x283078), rgb(0x7068C0), rgb(0x202878), rgb(0xB8B8F8), 0, 1},
               {rgb(0x302060), rgb(0xB05078), rgb(0xF8C060), rgb(0x685C58), rgb(0xF8E0C8), 0.7F, 0.6F},
               {rgb(0x102048), rgb(0x206888), rgb(0xE8B8A8), rgb(0x484C80), rgb(0xE0E0F8), 0.3F, 0.9F},
               {rgb(0x281848), rgb(0x783888), rgb(0xF8A088), rgb(0x584878), rgb(0xF8D0D8), 0.55F, 0.8F}}},
    .strings = {5.8F, 39, 103, 85},
    .shadow = rgb(0x803850)};

constexpr Place chord_city{
    .folder = "city",
    .hours = {{{rgb(0x100830), rgb(0x481880), rgb(0xE050C0), rgb(0x686868), rgb(0xF8F8F8), 0, 0.9F},
               {rgb(0x080C30), rgb(0x103878), rgb(0x30B8E0), rgb(0x28B080), rgb(0xE0F0F8), 0, 1},
               {rgb(0x201058), rgb(0xA02890), rgb(0xF8A860), rgb(0x887050), rgb(0xF8E8F0), 0.9F, 0.6F},
               {rgb(0x0C0828), rgb(0x302090), rgb(0x9070F8), rgb(0x487088), rgb(0xE8E8F8), 0, 1},
               {rgb(0x182878), rgb(0x7058C8), rgb(0xF8B0C8), rgb(0x708078), rgb(0xF8F8F8), 0.75F, 0.5F}}},
    .strings = {5.5F, 27, 102, 102},
    .shadow = rgb(0x100C28)};

constexpr Place chime_fjord{
    .folder = "fjord",
    .hours = {{{rgb(0x081030), rgb(0x103868), rgb(0x58B8D8), rgb(0x586068), rgb(0xD8E8F8), 0, 1},
               {rgb(0x182058), rgb(0x6060B0), rgb(0xF8C8C0), rgb(0x988078), rgb(0xF8E8F0), 0.7F, 0.6F},
               {rgb(0x100C38), rgb(0x302880), rgb(0xA098F0), rgb(0x605468), rgb(0xD8D0F8), 0, 1},
               {rgb(0x103070), rgb(0x4080C8), rgb(0xE0E8F0), rgb(0x908C80), rgb(0xF8F8F8), 0.95F, 0.4F},
               {rgb(0x141040), rgb(0x583888), rgb(0xF0A0C0), rgb(0x886068), rgb(0xF0D8F0), 0.45F, 0.9F}}},
    .strings = {5, 27, 94, 94},
    .shadow = rgb(0x284080)};

}  // namespace

const Place& place_of(const Outline& outline) {
  static constexpr std::array<Place, place_count> places{lyre_sound, harp_dunes, chord_city, chime_fjord};
  return places[outline.seed / 1024 % place_count];
}

}  // namespace game::ride
