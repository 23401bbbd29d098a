// Three scrolling layers of 16x16 tiles against SDL2's blits, and how finding collisions grows with the
// crowd.
#include <SDL.h>

#include <cmath>
#include <cstdio>
#include <memory>

#include "harness.hpp"
#include "rasterbeat/core/error.hpp"
#include "rasterbeat/core/random.hpp"
#include "rasterbeat/world/entity.hpp"

namespace {

constexpr int side = 16, tiles_of_a_kind = 32, columns = 256, scroll_step = 3;
constexpr rb::Color key = rb::rgb(0xFF00FF);

using SdlSurface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;

SdlSurface wrapped(rb::SurfaceView view) {
  return {SDL_CreateRGBSurfaceWithFormatFrom(view.pixels, view.width, view.height, 16,
                                             static_cast<int>(view.pitch * sizeof(rb::Color)),
                                             SDL_PIXELFORMAT_RGB565),
          SDL_FreeSurface};
}

// One column: solid tiles, and then discs of several sizes on the key.
rb::Surface make_sheet() {
  rb::Surface sheet({side, 2 * tiles_of_a_kind * side});
  rb::Random random;
  for (int y = 0; y < sheet.size().height; ++y) {
    for (int x = 0; x < side; ++x) {
      const int tile = y / side;
      const bool clear = tile >= tiles_of_a_kind && std::hypot(x - 7.5, y % side - 7.5) > 5 + tile % 5;
      sheet.view().at(x, y) = clear ? key : random.below(key);
    }
  }
  return sheet;
}

// The furthest layer is full. Half of the cells of the other two are empty.
rb::TileMap make_map(const rb::Surface& sheet, int rows) {
  rb::TileMap map{rb::Tileset({side, side}, rb::Sprite(sheet, key))};
  rb::Random random;
  for (const int parallax : {25, 50, 100}) {
    rb::TileLayer layer{columns, std::vector<rb::TileCell>(columns * rows), parallax, true};
    const int first = map.layers.empty() ? 0 : tiles_of_a_kind;
    for (rb::TileCell& cell : layer.cells) {
      if (first == 0 || random.percent(50)) cell.tile = first + random.below(tiles_of_a_kind);
    }
    map.layers.push_back(std::move(layer));
  }
  return map;
}

// Each tile is a surface of its own, so that RLE never has to skip to it, and only keyed tiles have a key.
class SdlTiles {
 public:
  SdlTiles(rb::Surface sheet, bool rle) : sheet_(std::move(sheet)) {
    for (int tile = 0; tile < 2 * tiles_of_a_kind; ++tile) {
      tiles_.push_back(wrapped(sheet_.view().part({0, tile * side, side, side})));
      if (tile < tiles_of_a_kind) continue;
      SDL_SetColorKey(tiles_.back().get(), SDL_TRUE, key);
      SDL_SetSurfaceRLE(tiles_.back().get(), rle ? 1 : 0);
    }
  }

  void draw(SDL_Surface* frame, const rb::TileMap& map, int camera) const {
    for (const rb::TileLayer& layer : map.layers) {
      const int left = camera * layer.parallax / 100;
      for (int row = 0; row * side < frame->h; ++row) {
        for (int column = left / side; column * side < left + frame->w; ++column) {
          const int tile = layer.cells[row * columns + column % columns].tile;
          SDL_Rect at{column * side - left, row * side, side, side};
          if (tile >= 0) SDL_BlitSurface(tiles_[tile].get(), nullptr, frame, &at);
        }
      }
    }
  }

 private:
  rb::Surface sheet_;
  std::vector<SdlSurface> tiles_;
};

void compare_layers(bench::Group& group, rb::Size size) {
  const rb::Surface sheet = make_sheet();
  const rb::TileMap map = make_map(sheet, size.height / side + 1);
  const SdlTiles plain(sheet, false), encoded(sheet, true);
  rb::Surface ours(size), theirs(size);
  const SdlSurface frame = wrapped(theirs);
  for (const SdlTiles* peer : {&plain, &encoded}) {
    rb::draw_tilemap(ours, map, {1237, 0});
    peer->draw(frame.get(), map, 1237);
    if (!std::equal(ours.view().row(0), ours.view().row(size.height), theirs.view().row(0)))
      throw rb::Error("SDL2 draws another picture");
  }
  int camera = 0;
  const auto scrolled = [&] { return camera = (camera + scroll_step) % (columns * side); };
  group.compare("three layers " + std::to_string(size.width) + "x" + std::to_string(size.height),
                [&] {
                  rb::draw_tilemap(ours, map, {scrolled(), 0});
                },
                {{"SDL2", [&] { plain.draw(frame.get(), map, scrolled()); }},
                 {"SDL2 RLE", [&] { encoded.draw(frame.get(), map, scrolled()); }}});
}

// Boxes of 4 to 12 pixels that bounce about a square, with 32x32 pixels of it for each.
class Crowd {
 public:
  Crowd(int count, std::uint64_t seed) : entities_(count) {
    const int width = static_cast<int>(32 * std::sqrt(count));
    bounds_ = {0, 0, width, width};
    rb::Random random{seed};
    for (rb::Entity& entity : entities_) {
      entity.box = {random.below(width), random.below(width), random.between(4, 12), random.between(4, 12)};
      entity.velocity = {random.between(-4, 4), random.between(-4, 4)};
    }
  }

  void step() {
    finder_.find(entities_);
    for (rb::Entity& entity : entities_) {
      entity.box.x += entity.velocity.x;
      entity.box.y += entity.velocity.y;
      rb::bounce(entity, rb::keep_within(entity.box, bounds_));
    }
  }

 private:
  std::vector<rb::Entity> entities_;
  rb::Rect bounds_;
  rb::CollisionFinder finder_;
};

// The same number of entities in crowds of a thousand: a ratio of 1 is linear growth, and 1/10 or less
// quadratic.
void compare_growth(bench::Group& group, int thousands) {
  Crowd whole(1000 * thousands, 0);
  std::vector<Crowd> parts;
  parts.reserve(thousands);
  for (int part = 1; part <= thousands; ++part) parts.emplace_back(1000, part);
  group.compare(
      std::to_string(thousands) + ",000 entities", [&] { whole.step(); },
      {{std::to_string(thousands) + " x 1,000", [&] { std::ranges::for_each(parts, &Crowd::step); }}});
}

}  // namespace

int main(int argc, char** argv) try {
  {
    bench::Group group("tilemap", argc, argv);
    for (const rb::Size size : {rb::Size{320, 240}, rb::Size{640, 360}, rb::Size{1280, 720}})
      compare_layers(group, size);
  }
  bench::Group group("collision", argc, argv);
  for (const int thousands : {10, 40}) compare_growth(group, thousands);
} catch (const std::exception& error) {
  std::fprintf(stderr, "%s\n", error.what());
  return 1;
}
