#include "rasterbeat/render/raycaster.hpp"

#include <bit>
#include <cmath>
#include <utility>

#include "render/ray_textures.hpp"

namespace rb {
namespace {

using Shape = RayCell::Shape;

constexpr float nearest = 1.0F / 64;
constexpr float nearest_sprite = 0.1F;
constexpr float farthest_sight = 120;
constexpr float one_16_16 = 65536;
constexpr int side_wall_weight =
    200;  // Of full_weight: walls that run along x are darker, so that corners show.

struct Cell {
  Shape shape = Shape::open;
  std::uint8_t opened = 0;  // In 255ths.
  std::uint16_t wall = 0;
};

struct Hit {
  float depth = 0;
  float u = 0;  // Across the texture, 0 to 1.
  int wall = 0;
  Color light = 0;
};

int index_of(int x, int y) { return (y & (ray_grid_side - 1)) * ray_grid_side + (x & (ray_grid_side - 1)); }

// These take values near the grid or the frame, where an int is cheaper than the C library.
int floor_of(float value) {
  return static_cast<int>(value) - static_cast<int>(value < static_cast<float>(static_cast<int>(value)));
}
int ceiling_of(float value) { return -floor_of(-value); }
float fraction(float value) { return value - static_cast<float>(floor_of(value)); }

// NaN becomes `low`.
float within(float value, float low, float high) { return value > low ? std::min(value, high) : low; }

float wrapped(float coordinate) {
  return within(coordinate - ray_grid_side * std::floor(coordinate / ray_grid_side), 0, ray_grid_side);
}

// The level at which a pixel steps over less than two texels.
int level_for(float texels_per_pixel) {
  return std::bit_width(static_cast<unsigned>(std::min<float>(texels_per_pixel, 1 << (ray::levels - 1))) / 2);
}

template <class Element>
int known(int number, const std::vector<Element>& list) {
  return number >= 0 && number < std::ssize(list) ? number : 0;
}

}  // namespace

struct Raycaster::State {
  ray::Textures textures;
  std::vector<Cell> cells = std::vector<Cell>(std::size_t{ray_grid_side} * ray_grid_side);
  std::vector<ray::FloorCell> floor = std::vector<ray::FloorCell>(
      cells.size(), std::uint32_t{full_light} << 16 | textures.flats[0] / ray::flat_texels);

  RayCamera camera;
  Size size;
  float ahead_x = 1, ahead_y = 0;  // To the right is (-ahead_y, ahead_x).
  float focal = 1, spread = 1;     // Rows for one cell, and cells for one column, at a depth of 1.

  ray::Walls walls;
  std::vector<ray::Ring> rings;
  std::vector<std::pair<ray::Billboard, std::size_t>> billboards;  // With their order, to settle ties.
  std::vector<ray::SpanRings> spans;
  std::vector<std::uint32_t> scratch;

  Color light_at(int cell) const { return floor[cell] >> 16; }
  std::uint16_t clarity_at(float depth) const {
    return static_cast<std::uint16_t>(65535 * std::max(0.0F, 1 - depth / camera.sight));
  }
  float depth_at(int column) const { return (column % 2 == 0 ? walls.even : walls.odd).depth[column / 2]; }
  float slant_of(int column) const { return (static_cast<float>(2 * column + 1 - size.width)) / 2 * spread; }

  void aim(Size frame, const RayCamera& wanted);
  std::optional<Hit> meet_door(int cell, float ray_x, float ray_y, float entry, float exit, Point at) const;
  std::optional<Hit> cast(float ray_x, float ray_y) const;
  void cast_walls();
  void cast_floor();
  std::optional<RayProjection> project(float x, float y, float height) const;
  std::optional<ray::Billboard> place(const RaySprite& sprite) const;
};

void Raycaster::State::aim(Size frame, const RayCamera& wanted) {
  size = frame;
  camera = wanted;
  camera.sight = within(wanted.sight, 1, farthest_sight);
  const float heading = std::isfinite(wanted.heading) ? wanted.heading : 0;
  ahead_x = std::cos(heading);
  ahead_y = std::sin(heading);
  focal = within(wanted.zoom, 0.1F, 10) * static_cast<float>(frame.height);
  spread = within(wanted.pixel_aspect, 0.1F, 10) / focal;
  camera.x = wrapped(wanted.x);
  camera.y = wrapped(wanted.y);

  const std::size_t padded = frame.width + ray::widest_vector;
  for (ray::WallColumns* columns : {&walls.even, &walls.odd}) {
    columns->first_texel.resize(padded / 2);
    columns->half_step.resize(padded / 2);
    columns->rings.assign(padded / 2, 0);
    columns->depth.resize(padded / 2);
  }
  walls.light.resize(padded);
  walls.clarity.resize(padded);
  spans.resize(padded / 2);
  scratch.resize(ray::shade_words * padded);
  rings.resize((frame.height + 1) / 2);
}

std::optional<Hit> Raycaster::State::meet_door(int cell, float ray_x, float ray_y, float entry, float exit,
                                               Point at) const {
  const bool along_x = cells[cell].shape == Shape::door_along_x;
  const float depth = along_x ? (static_cast<float>(at.y) + 0.5F - camera.y) / ray_y
                              : (static_cast<float>(at.x) + 0.5F - camera.x) / ray_x;
  const bool inside = depth >= entry && depth < exit;
  if (!inside) return std::nullopt;
  const float u = fraction(along_x ? camera.x + depth * ray_x : camera.y + depth * ray_y) -
                  static_cast<float>(cells[cell].opened) / 255;
  return u < 0 ? std::nullopt : std::optional(Hit{depth, u, cells[cell].wall, light_at(cell)});
}

// Steps from one grid line to the next, along whichever axis the ray meets one first.
std::optional<Hit> Raycaster::State::cast(float ray_x, float ray_y) const {
  Point at{floor_of(camera.x), floor_of(camera.y)};
  const Point step{ray_x < 0 ? -1 : 1, ray_y < 0 ? -1 : 1};
  const float each_x = 1 / std::max(std::abs(ray_x), 1e-20F);
  const float each_y = 1 / std::max(std::abs(ray_y), 1e-20F);
  float next_x = (ray_x < 0 ? fraction(camera.x) : 1 - fraction(camera.x)) * each_x;
  float next_y = (ray_y < 0 ? fraction(camera.y) : 1 - fraction(camera.y)) * each_y;
  int cell = index_of(at.x, at.y);
  for (float depth = 0; depth < camera.sight;) {
    if (cells[cell].shape > Shape::wall) {
      if (const std::optional door = meet_door(cell, ray_x, ray_y, depth, std::min(next_x, next_y), at))
        return door;
    }
    const bool crosses_x = next_x < next_y;
    if (crosses_x) {
      depth = next_x;
      next_x += each_x;
      at.x += step.x;
    } else {
      depth = next_y;
      next_y += each_y;
      at.y += step.y;
    }
    const int before = std::exchange(cell, index_of(at.x, at.y));
    if (cells[cell].shape != Shape::wall) continue;
    // Every face reads from left to right.
    const float u = crosses_x ? (camera.y + depth * ray_y) * static_cast<float>(step.x)
                              : (camera.x + depth * ray_x) * static_cast<float>(-step.y);
    return Hit{depth, fraction(u), cells[cell].wall,
               crosses_x ? light_at(before) : mix(0, light_at(before), side_wall_weight)};
  }
  return std::nullopt;
}

void Raycaster::State::cast_walls() {
  constexpr int half_side = ray_texture_side / 2;
  for (int column = 0; column < size.width; ++column) {
    const float slant = slant_of(column);
    const std::optional<Hit> hit = cast(ahead_x - slant * ahead_y, ahead_y + slant * ahead_x);
    ray::WallColumns& columns = column % 2 == 0 ? walls.even : walls.odd;
    columns.depth[column / 2] = hit ? hit->depth : camera.sight;
    if (!hit) continue;
    const float texels_per_row =
        std::min<float>(ray_texture_side * std::max(hit->depth, nearest) / focal, ray_texture_side);
    const auto half_step = static_cast<std::uint32_t>(texels_per_row * one_16_16 / 2) + 1;
    const int u = std::min(static_cast<int>(hit->u * ray_texture_side), ray_texture_side - 1);
    columns.first_texel[column / 2] =
        textures.walls[hit->wall] + level_for(texels_per_row) * ray::wall_texels + u * half_side;
    columns.half_step[column / 2] = half_step;
    // As many rings as stay inside the texture.
    columns.rings[column / 2] = static_cast<int>((((half_side << 16) - 1) / half_step + 1) / 2);
    walls.light[column] = hit->light;
    walls.clarity[column] = clarity_at(hit->depth);
  }
}

void Raycaster::State::cast_floor() {
  const auto fixed = [](double value) {
    return static_cast<std::uint32_t>(static_cast<std::int64_t>(value * (1 << 24)));
  };
  const double slant = slant_of(0);
  for (int ring = 0; ring < std::ssize(rings); ++ring) {
    const float depth = std::min(focal / static_cast<float>(2 * ring + 1), camera.sight);
    rings[ring] = {fixed(camera.x + depth * (ahead_x - slant * ahead_y)),
                   fixed(camera.y + depth * (ahead_y + slant * ahead_x)),
                   fixed(-depth * spread * ahead_y),
                   fixed(depth * spread * ahead_x),
                   level_for(2 * ray_texture_side * depth / focal),
                   clarity_at(depth)};
  }
}

std::optional<RayProjection> Raycaster::State::project(float x, float y, float height) const {
  // The nearest of the point's images on the wrapping grid.
  const auto offset = [](float to, float from) {
    return to - from - ray_grid_side * std::floor((to - from) / ray_grid_side + 0.5F);
  };
  const float away_x = offset(x, camera.x);
  const float away_y = offset(y, camera.y);
  const float depth = away_x * ahead_x + away_y * ahead_y;
  const bool ahead = depth >= nearest_sprite;
  if (!ahead) return std::nullopt;
  return RayProjection{
      static_cast<float>(size.width) / 2 + (away_y * ahead_x - away_x * ahead_y) / depth / spread,
      static_cast<float>(size.height) / 2 + (0.5F - height) * focal / depth, depth, focal / depth};
}

std::optional<ray::Billboard> Raycaster::State::place(const RaySprite& sprite) const {
  const std::optional<RayProjection> top = project(sprite.x, sprite.y, sprite.lift + sprite.height);
  if (!top || top->depth >= camera.sight) return std::nullopt;
  const float width = within(sprite.width, 0, ray_grid_side) / top->depth / spread;
  const float height = within(sprite.height, 0, ray_grid_side) * top->scale;
  const float left = top->x - width / 2;
  const auto first_pixel = [](float edge, int limit) {
    return ceiling_of(within(edge - 0.5F, 0, static_cast<float>(limit)));
  };
  int from = first_pixel(left, size.width);
  int to = first_pixel(left + width, size.width);
  while (from < to && depth_at(from) <= top->depth) ++from;
  while (from < to && depth_at(to - 1) <= top->depth) --to;
  const int y = first_pixel(top->y, size.height);
  const Rect area{from, y, to - from, first_pixel(top->y + height, size.height) - y};
  if (area.width <= 0 || area.height <= 0) return std::nullopt;

  const ray::Textures::Image& image = textures.images[known(sprite.image, textures.images)];
  const auto texels = [](float share, int count) { return within(share, 0, 1) * static_cast<float>(count); };
  const float across = (static_cast<float>(from) + 0.5F - left) / width;
  const bool flashing = sprite.flash_share > 0;
  return ray::Billboard{
      .texels = &textures.image_texels[image.start],
      .size = image.size,
      .area = area,
      .u = static_cast<int>(one_16_16 * texels(sprite.mirrored ? 1 - across : across, image.size.width)),
      .step_u =
          static_cast<int>(one_16_16 * texels(1 / width, image.size.width)) * (sprite.mirrored ? -1 : 1),
      .v = texels((static_cast<float>(y) + 0.5F - top->y) / height, image.size.height),
      .step_v = texels(1 / height, image.size.height),
      .depth = top->depth,
      .light =
          sprite.light.value_or(light_at(index_of(floor_of(wrapped(sprite.x)), floor_of(wrapped(sprite.y))))),
      .fog = flashing ? sprite.flash : camera.fog,
      .clarity = flashing ? static_cast<std::uint16_t>(65535 * (full_weight - weight_of(sprite.flash_share)) /
                                                       full_weight)
                          : clarity_at(top->depth)};
}

Raycaster::Raycaster() : state_(std::make_unique<State>()) { state_->billboards.reserve(1024); }
Raycaster::Raycaster(Raycaster&&) noexcept = default;
Raycaster& Raycaster::operator=(Raycaster&&) noexcept = default;
Raycaster::~Raycaster() = default;

int Raycaster::add_wall(ConstSurfaceView texture) { return state_->textures.add_wall(texture); }
int Raycaster::add_flats(ConstSurfaceView floor, ConstSurfaceView ceiling) {
  return state_->textures.add_flats(floor, ceiling);
}
int Raycaster::add_image(const SpriteView& image) { return state_->textures.add_image(image); }

void Raycaster::set_cell(Point at, const RayCell& cell) {
  const ray::Textures& textures = state_->textures;
  state_->cells[index_of(at.x, at.y)] = {cell.shape,
                                         static_cast<std::uint8_t>(255 * within(cell.opened, 0, 1)),
                                         static_cast<std::uint16_t>(known(cell.wall, textures.walls))};
  state_->floor[index_of(at.x, at.y)] =
      std::uint32_t{cell.light} << 16 | textures.flats[known(cell.flats, textures.flats)] / ray::flat_texels;
}

void Raycaster::draw(SurfaceView frame, const RayCamera& camera, std::span<const RaySprite> sprites) {
  if (frame.width < 1 || frame.height < 1) return;
  State& state = *state_;
  state.aim(frame.size(), camera);
  state.cast_walls();
  state.cast_floor();
  ray::paint_room(frame, {state.textures.pairs.data(), state.floor.data(), &state.walls, state.rings,
                          camera.fog, state.spans.data(), state.scratch.data()});

  state.billboards.clear();
  for (const RaySprite& sprite : sprites) {
    if (const std::optional billboard = state.place(sprite))
      state.billboards.emplace_back(*billboard, state.billboards.size());
  }
  std::ranges::sort(state.billboards, {},
                    [](const auto& entry) { return std::pair(-entry.first.depth, entry.second); });
  for (const auto& entry : state.billboards)
    ray::paint_billboard(frame, entry.first, state.walls, state.scratch.data());
}

std::optional<RayProjection> Raycaster::project(float x, float y, float height) const {
  const std::optional<RayProjection> point = state_->project(x, y, height);
  const bool in_frame = point && point->x >= 0 && point->x < static_cast<float>(state_->size.width);
  return in_frame && state_->depth_at(static_cast<int>(point->x)) < point->depth ? std::nullopt : point;
}

}  // namespace rb
