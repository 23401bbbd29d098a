#include "modes/raid/halls.hpp"

#include <utility>

namespace game::raid {
namespace {

using Shape = rb::RayCell::Shape;

struct Air {
  rb::Color ambient, fog;
};

// Moonlit, candlelit, misty, smoky and rose.
constexpr std::array<Air, style_count> airs{{{rb::rgb(0xC0D0FF), rb::rgb(0x3858A8)},
                                             {rb::rgb(0xE0E0D8), rb::rgb(0x786048)},
                                             {rb::rgb(0xC8E0F0), rb::rgb(0x307088)},
                                             {rb::rgb(0xE0D0D8), rb::rgb(0x884830)},
                                             {rb::rgb(0xD8D0FF), rb::rgb(0x784098)}}};
constexpr rb::Color lamplight = rb::rgb(0xFFFFE8);
constexpr rb::Color flat_fog = rb::rgb(0x2C2A58);
// A wall at arm's length would strobe as it sweeps past, so it lies in the player's shadow.
constexpr rb::Color shadow = rb::rgb(0x8880B0);
constexpr int shadow_reach = 2;
constexpr int lamp_reach = 5;
constexpr float steady_share = 0.35F;  // Of a lamp's light. The rest follows the bass.

}  // namespace

Halls::Halls(const Level& level, const Art& art, bool flat_light, rb::Raycaster& raycaster)
    : level_(level), flat_light_(flat_light), cells_(level.fills.size()), glow_(level.fills.size()) {
  const auto picture = [&](int tile) { return art.tiles.cell(Art::cell_size, tile).pixels; };
  std::array<int, Art::tile_count> wall_of{};
  for (int tile = 0; tile < Art::tile_count; ++tile) wall_of[tile] = raycaster.add_wall(picture(tile));
  std::vector<int> flats_of(Art::tile_count * Art::tile_count);

  for (int cell = 0; cell < std::ssize(cells_); ++cell) {
    const auto tile_in = [&](Layer layer, int otherwise) {
      return level.tiles[layer][cell] == 0 ? otherwise : (level.tiles[layer][cell] - 1) % Art::tile_count;
    };
    const int ground = tile_in(floors, floor_tile), style = ground / tiles_in_style % style_count;
    const int roof = tile_in(ceilings, style * tiles_in_style + ceiling_tile);
    int& flats = flats_of[ground * Art::tile_count + roof];
    if (flats == 0) flats = raycaster.add_flats(picture(ground), picture(roof));
    cells_[cell] = {.shape = level.fills[cell] == Fill::wall ? Shape::wall : Shape::open,
                    .wall = wall_of[tile_in(walls, 0)],
                    .flats = flats,
                    .light = airs[style].ambient};
    fogs_.push_back(flat_light ? flat_fog : airs[style].fog);
  }
  for (const Door& door : level.doors) {
    const bool by_song = door.opens && door.lock == 0;
    cells_[door.cell].wall = wall_of[by_song ? Art::tile_count - 1 : Art::first_door + door.lock];
    const bool along_x = level.fills[door.cell - 1] == Fill::wall && level.fills[door.cell + 1] == Fill::wall;
    cells_[door.cell].shape = along_x ? Shape::door_along_x : Shape::door_along_y;
  }
  for (const Item& item : level.items) {
    if (item.thing == Thing::lamp || item.thing == Thing::brazier || item.thing == Thing::exit)
      shine(item.place);
  }
  for (int cell = 0; cell < std::ssize(cells_); ++cell) put(cell, raycaster);
}

void Halls::shine(Place lamp) {
  const Space space{level_, level_.fills};
  for (int y = std::max(1, floor(lamp.y) - lamp_reach);
       y < std::min(level_.height - 1, floor(lamp.y) + lamp_reach); ++y) {
    for (int x = std::max(1, floor(lamp.x) - lamp_reach);
         x < std::min(level_.width - 1, floor(lamp.x) + lamp_reach); ++x) {
      const int cell = y * level_.width + x;
      const Fixed nearness = 1 - rb::polar(level_.centre_of(cell) - lamp).length / lamp_reach;
      if (nearness > 0 && space.in_sight(lamp, level_.centre_of(cell), Fill::wall))
        glow_[cell] = std::min(glow_[cell] + floor(nearness * rb::full_weight), rb::full_weight);
    }
  }
}

void Halls::put(int cell, rb::Raycaster& raycaster) const {
  rb::RayCell lit = cells_[cell];
  lit.light = flat_light_ ? rb::full_light
                          : rb::mix(lit.light, lamplight, glow_[cell] * brightness_ / rb::full_weight);
  if (!flat_light_ && within(level_.centre_of(cell), eye_, shadow_reach)) {
    const Fixed nearness = 1 - rb::polar(level_.centre_of(cell) - eye_).length / shadow_reach;
    lit.light = rb::mix(lit.light, shadow, floor(std::min<Fixed>(nearness * 1.5, 1) * rb::full_weight));
  }
  raycaster.set_cell({cell % level_.width, cell / level_.width}, lit);
}

// The mean of the cells around, so that one room's air gives way to the next by degrees.
rb::Color Halls::fog_at(Place eye) const {
  constexpr int side = 4;
  rb::Channels sum;
  for (int sample = 0; sample < side * side; ++sample) {
    const Fixed across = Fixed(2 * (sample % side) + 1 - side) / 2,
                down = Fixed(2 * (sample / side) + 1 - side) / 2;
    const Fixed stagger = Fixed(2 * sample + 1 - side * side) / (2 * side * side);
    const int x = std::clamp(floor(eye.x + across + stagger), 0, level_.width - 1);
    const int y = std::clamp(floor(eye.y + down + stagger), 0, level_.height - 1);
    const rb::Channels fog = rb::channels(fogs_[y * level_.width + x]);
    sum = {sum.red + fog.red, sum.green + fog.green, sum.blue + fog.blue};
  }
  return rb::rgb(sum.red / (side * side), sum.green / (side * side), sum.blue / (side * side));
}

void Halls::update(const State& state, float pulse, rb::Raycaster& raycaster) {
  brightness_ = static_cast<int>(rb::full_weight * (steady_share + (1 - steady_share) * pulse));
  for (std::size_t door = 0; door < state.doors.size(); ++door) {
    cells_[level_.doors[door].cell].opened = static_cast<float>(state.doors[door]) / door_steps;
    put(level_.doors[door].cell, raycaster);
  }
  const auto around = [&](Place place, int reach, auto visit) {
    const int home_x = floor(place.x), home_y = floor(place.y);
    for (int y = std::max(0, home_y - reach); y <= std::min(level_.height - 1, home_y + reach); ++y) {
      for (int x = std::max(0, home_x - reach); x <= std::min(level_.width - 1, home_x + reach); ++x)
        visit(y * level_.width + x);
    }
  };
  for (const Place place : {std::exchange(eye_, state.player.place), state.player.place})
    around(place, shadow_reach, [&](int cell) { put(cell, raycaster); });
  around(eye_, sight, [&](int cell) {
    if (glow_[cell] > 0) put(cell, raycaster);
  });
}

}  // namespace game::raid
