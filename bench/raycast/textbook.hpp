#pragma once

#include <array>
#include <cstdint>
#include <vector>

namespace textbook {

inline constexpr int map_side = 24;
inline constexpr int texture_side = 64;
inline constexpr std::uint16_t clear = 0;

/// Walls 0 to 7, two floors, the ceiling and the sprite.
enum TextureName { first_floor = 8, ceiling = 10, sprite, texture_count };

struct Spot {
  double x = 0, y = 0;
};

struct World {
  std::array<std::array<int, map_side>, map_side> walls{};  ///< 0 is open, else a texture + 1.
  std::array<std::array<std::uint16_t, std::size_t{texture_side} * texture_side>, texture_count> textures{};
  std::vector<Spot> sprites;
};

/// The usual scalar raycaster in doubles, with no shading: floor and ceiling, then walls, then sorted
/// sprites.
void draw(const World& world, Spot eye, double heading, std::uint16_t* pixels, int width, int height);

}  // namespace textbook
