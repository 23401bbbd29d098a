#include "rasterbeat/render/raycaster.hpp"

#include <cmath>
#include <utility>

#include "rasterbeat/core/error.hpp"
#include "render/ray_view.hpp"

namespace rb {
namespace {

using ray::Grid;
using ray::within;

constexpr float nearest_sprite = 0.1F;

int known(int number, std::size_t count) { return number >= 0 && std::cmp_less(number, count) ? number : 0; }

// One direction of a sprite: the pixels that its solid texels cover, and the texel at each.
class Extent {
 public:
  // The whole image, of `count` texels, starts at `edge` and has a `length` in pixels.
  Extent(float edge, float length, int count, int first_solid, int solid)
      : pixel_(length / static_cast<float>(count)),
        edge_(edge + pixel_ * static_cast<float>(first_solid)),
        solid_(static_cast<float>(solid)) {}

  ray::Span pixels(int limit) const {
    const auto first_after = [limit](float edge) {
      return ray::ceiling_of(within(edge - 0.5F, 0, static_cast<float>(limit)));
    };
    return {first_after(edge_), first_after(edge_ + pixel_ * solid_)};
  }
  std::int32_t texel_at(int pixel) const {
    return fixed((static_cast<float>(pixel) + 0.5F - edge_) / pixel_);
  }
  std::int32_t step() const { return fixed(1 / pixel_); }

 private:
  std::int32_t fixed(float texels) const { return ray::rounded(65536 * within(texels, 0, solid_)); }

  float pixel_, edge_, solid_;
};

}  // namespace

struct Raycaster::State {
  ray::Textures textures;
  Grid grid;
  ray::Lens lens;
  ray::FaceFinder faces;
  ray::Workspace work;
  std::vector<ray::Billboard> billboards;
  std::vector<Color> edge;

  std::optional<RayProjection> project(float x, float y, float height) const;
  std::optional<ray::Billboard> place(const RaySprite& sprite) const;
  void paint(SurfaceView frame);
};

std::optional<RayProjection> Raycaster::State::project(float x, float y, float height) const {
  // The nearest of the point's images on the wrapping grid.
  const auto offset = [](float way) {
    return std::abs(way) < ray_grid_side / 2.0F ? way : std::remainder(way, float{ray_grid_side});
  };
  const ray::Lens::Pair away{offset(x - lens.eye[0]), offset(y - lens.eye[1])};
  const float depth = lens.depth_of(away);
  const bool ahead = depth >= nearest_sprite;
  if (!ahead) return std::nullopt;
  return RayProjection{static_cast<float>(lens.size.width) / 2 + lens.aside_of(away) / depth / lens.spread,
                       static_cast<float>(lens.size.height) / 2 + (0.5F - height) * lens.focal / depth, depth,
                       lens.focal / depth};
}

std::optional<ray::Billboard> Raycaster::State::place(const RaySprite& sprite) const {
  const std::optional<RayProjection> top = project(sprite.x, sprite.y, sprite.lift + sprite.height);
  if (!top || top->depth >= lens.sight) return std::nullopt;
  const ray::Textures::Image& image = textures.images[known(sprite.image, textures.images.size())];
  const Rect solid = image.solid;
  const float width = within(sprite.width, 0, ray_grid_side) / top->depth / lens.spread;
  const Extent across(top->x - width / 2, width, image.size.width,
                      sprite.mirrored ? image.size.width - solid.x - solid.width : solid.x, solid.width);
  auto [from, to] = across.pixels(lens.size.width);
  while (from < to && work.depth[from] <= top->depth) ++from;
  while (from < to && work.depth[to - 1] <= top->depth) --to;
  if (from >= to) return std::nullopt;
  const Extent down(top->y, within(sprite.height, 0, ray_grid_side) * top->scale, image.size.height, solid.y,
                    solid.height);
  const ray::Span rows = down.pixels(lens.size.height);
  if (rows.from >= rows.to) return std::nullopt;

  const int cell =
      Grid::index_of(ray::floor_of(ray::wrapped(sprite.x)), ray::floor_of(ray::wrapped(sprite.y)));
  const bool flashing = sprite.flash_share > 0;
  return ray::Billboard{
      .texels = &textures.image_texels[image.start],
      .size = {solid.width, solid.height},
      .area = {from, rows.from, to - from, rows.to - rows.from},
      .u = sprite.mirrored ? (solid.width << 16) - across.texel_at(from) : across.texel_at(from),
      .step_u = sprite.mirrored ? -across.step() : across.step(),
      .v = down.texel_at(rows.from),
      .step_v = down.step(),
      .depth = top->depth,
      .light = sprite.light.value_or(grid.light_at(cell)),
      .fog = flashing ? sprite.flash : lens.fog,
      .clarity = flashing ? static_cast<std::uint16_t>(65535 * (full_weight - weight_of(sprite.flash_share)) /
                                                       full_weight)
                          : lens.clarity_at(top->depth),
      .order = static_cast<int>(billboards.size())};
}

// The kernel paints whole vectors. The columns that are left over are painted aside, and copied in.
void Raycaster::State::paint(SurfaceView frame) {
  const ray::Scene scene{lens, grid, textures, billboards};
  const int spare = frame.width % ray::widest_vector, whole = frame.width - spare;
  ray::paint({{frame.pixels, whole, frame.height, frame.pitch}}, scene, work);
  if (spare == 0) return;
  edge.resize(ray::widest_vector * frame.height);
  const SurfaceView aside{edge.data(), ray::widest_vector, frame.height, ray::widest_vector};
  ray::paint({aside, whole}, scene, work);
  for (int y = 0; y < frame.height; ++y) std::copy_n(aside.row(y), spare, frame.row(y) + whole);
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
  const int index = Grid::index_of(at.x, at.y);
  state_->grid.blocks[index] = {cell.shape, static_cast<std::uint8_t>(255 * within(cell.opened, 0, 1)),
                                static_cast<std::uint16_t>(known(cell.wall, textures.wall_count))};
  state_->grid.floors[index] = std::uint32_t{cell.light} << 16 | known(cell.flats, textures.flats_count);
}

void Raycaster::draw(SurfaceView frame, const RayCamera& camera, std::span<const RaySprite> sprites) {
  if (frame.width < 1 || frame.height < 1) return;
  if (std::max(frame.width, frame.height) > ray::largest_frame_side)
    throw Error("a raycaster's frame must be under 32,768 pixels each way");
  State& state = *state_;
  state.lens = ray::Lens(frame.size(), camera);
  state.work.fit(frame.width);
  ray::measure_walls(state.faces.find(state.grid, state.lens), state.lens, state.work);

  state.billboards.clear();
  for (const RaySprite& sprite : sprites) {
    if (const std::optional billboard = state.place(sprite)) state.billboards.push_back(*billboard);
  }
  std::ranges::sort(state.billboards, {},
                    [](const ray::Billboard& shown) { return std::pair(-shown.depth, shown.order); });
  state.paint(frame);
}

std::optional<RayProjection> Raycaster::project(float x, float y, float height) const {
  const std::optional<RayProjection> point = state_->project(x, y, height);
  const bool in_frame = point && point->x >= 0 && point->x < static_cast<float>(state_->lens.size.width);
  return in_frame && state_->work.depth[static_cast<int>(point->x)] < point->depth ? std::nullopt : point;
}

}  // namespace rb
