#include "render/ray_textures.hpp"

#include "rasterbeat/core/error.hpp"

namespace rb::ray {
namespace {

constexpr int side = ray_texture_side;
constexpr int most_of_a_kind = 4096;
constexpr int largest_image_side = 8192;

void expect_usable(ConstSurfaceView image, std::size_t already) {
  if (std::min(image.width, image.height) < 1 || std::max(image.width, image.height) > largest_image_side) {
    throw Error("a raycaster's image must be 1 to 8,192 pixels each way");
  }
  if (already > most_of_a_kind) throw Error("a raycaster holds at most 4,096 images of a kind");
}

// Stretched to the raycaster's size, and then with one texel of their mean colour for 2^level each way.
Surface reduced(ConstSurfaceView texture, int level) {
  const int block = 1 << level;
  Surface result({side / block, side / block});
  for (int top = 0; top < side; top += block) {
    for (int left = 0; left < side; left += block) {
      Channels sum;
      for (int i = 0; i < block * block; ++i) {
        const Channels texel = channels(
            texture.at((left + i % block) * texture.width / side, (top + i / block) * texture.height / side));
        sum = {sum.red + texel.red, sum.green + texel.green, sum.blue + texel.blue};
      }
      result.view().at(left >> level, top >> level) =
          rgb(sum.red >> 2 * level, sum.green >> 2 * level, sum.blue >> 2 * level);
    }
  }
  return result;
}

bool is_solid(const SpriteView& image, int x, int y) {
  return image.pixels.at(x, y) != image.key && (image.alpha.pixels == nullptr || image.alpha.at(x, y) >= 128);
}

Rect solid_part(const SpriteView& image) {
  Point least{image.pixels.width, image.pixels.height}, most{-1, -1};
  for (int y = 0; y < image.pixels.height; ++y) {
    for (int x = 0; x < image.pixels.width; ++x) {
      if (!is_solid(image, x, y)) continue;
      least = {std::min(least.x, x), std::min(least.y, y)};
      most = {std::max(most.x, x), y};
    }
  }
  return most.x < 0 ? Rect{} : Rect{least.x, least.y, most.x - least.x + 1, most.y - least.y + 1};
}

}  // namespace

Textures::Textures() : image_texels(texel_margin) {
  const Surface white({1, 1}, full_light);
  add_wall(white);
  add_flats(white, white);
  add_image(white);
}

int Textures::add_wall(ConstSurfaceView texture) {
  expect_usable(texture, wall_count);
  walls.resize((wall_count + 1) * side * wall_column + texel_margin);
  for (int level = 0; level < wall_levels; ++level) {
    const Surface texels = reduced(texture, level);
    const int half = texels.size().height / 2;
    for (int u = 0; u < side; ++u) {
      Color* const column = &walls[(wall_count * side + u) * wall_column + half_column - 2 * half];
      for (int v = 0; v < half; ++v) {
        column[v] = texels.view().at(u >> level, half - 1 - v);
        column[half_column + v] = texels.view().at(u >> level, half + v);
      }
    }
  }
  return wall_count++;
}

int Textures::add_flats(ConstSurfaceView floor, ConstSurfaceView ceiling) {
  expect_usable(floor, flats_count);
  expect_usable(ceiling, flats_count);
  flats.resize((flats_count + 1) << flats_page_bits);
  for (int level = 0; level < flat_levels; ++level) {
    const Surface above = reduced(ceiling, level), below = reduced(floor, level);
    const int count = side >> level;
    std::uint32_t* const words = &flats[(flats_count << flats_page_bits) + flats_start(count)];
    for (int y = 0; y < count; ++y) {
      for (int x = 0; x < count; ++x)
        words[y * flats_pitch + x] = above.view().at(x, y) | std::uint32_t{below.view().at(x, y)} << 16;
    }
  }
  return flats_count++;
}

int Textures::add_image(const SpriteView& image) {
  expect_usable(image.pixels, images.size());
  const Rect solid = solid_part(image);
  images.push_back({image_texels.size(), image.size(), solid});
  for (int y = solid.y; y < solid.y + solid.height; ++y) {
    for (int x = solid.x; x < solid.x + solid.width; ++x) {
      const Color texel = image.pixels.at(x, y) ^ clear_texel;
      image_texels.push_back(!is_solid(image, x, y) ? 0 : texel == 0 ? 0x0020 : texel);
    }
  }
  image_texels.resize(image_texels.size() + texel_margin);
  return static_cast<int>(images.size()) - 1;
}

}  // namespace rb::ray
