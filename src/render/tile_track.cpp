#include "rasterbeat/render/tile_track.hpp"

#include <bit>

#include "rasterbeat/core/error.hpp"
#include "rasterbeat/gfx/blit.hpp"
#include "rasterbeat/gfx/shapes.hpp"
#include "render/tile_track_kernel.hpp"

namespace rb {
namespace {

// A scanline may skip this many rows of texels before a smaller mipmap is used. Allowing none would blur.
constexpr float rows_skipped = 3;
constexpr int glow_bands = 3;
constexpr Percent glow_band_fade = 72;

/// The first of `count` pixels whose centre is at or past `edge`, or `count`.
int pixel_at(float edge, int count) {
  return edge > 0 ? static_cast<int>(std::ceil(std::min(edge, static_cast<float>(count)) - 0.5F)) : 0;
}

Percent share_between(float value, float low, float high) {
  if (value <= low) return 0;
  return value < high ? static_cast<Percent>(100 * (value - low) / (high - low)) : 100;
}

/// Bit n is set if tile n of the row is there.
unsigned solid_tiles(std::span<const TrackRow> rows, int row) {
  if (row < 0 || row >= std::ssize(rows)) return 0;
  unsigned mask = 0;
  for (int column = 0; column < track_width; ++column) mask |= unsigned{rows[row][column] != 0} << column;
  return mask;
}

/// Calls `visit(first, end)` for each stretch of set bits.
void for_each_run(unsigned mask, const auto& visit) {
  while (mask != 0) {
    const int first = std::countr_zero(mask), end = first + std::countr_one(mask >> first);
    visit(first, end);
    mask = mask >> end << end;
  }
}

/// The row at `z`: -1 before the first, and their count after the last.
int row_at(float z, std::span<const TrackRow> rows) {
  return z >= 0 ? static_cast<int>(std::min(z, static_cast<float>(rows.size()))) : -1;
}

/// The largest mipmap that shows no more than a texel in a pixel, or else the smallest.
int level_for(const Texture& texture, float texels_per_pixel) {
  int level = 0;
  for (; texels_per_pixel > 1 && level + 1 < texture.level_count(); texels_per_pixel /= 2) ++level;
  return level;
}

/// Rows of a level plane that a scanline at `distance` covers, against the columns that one pixel does.
float obliqueness(const TrackCamera& camera, float distance, float drop) {
  return std::max(1.0F, distance / drop * camera.focal_x / camera.focal_y / rows_skipped);
}

int texel_at(float share, int count) { return std::clamp(static_cast<int>(share * count), 0, count - 1); }
int fixed_step(float texels_per_pixel) {
  return static_cast<int>(std::min(texels_per_pixel, 1.0F) * whole_texel);
}
float fraction_of(float value) { return value - std::floor(value); }

FloorGap gap_at(const FloorOptions& options, float z) {
  const float steps = (z - options.gap_start) / options.gap_step;
  const bool is_cut = steps >= 0 && steps < static_cast<float>(options.gaps.size()) - 1;
  if (!is_cut) return {};
  const FloorGap* near = &options.gaps[static_cast<int>(steps)];
  const float share = fraction_of(steps);
  return {std::lerp(near[0].left, near[1].left, share), std::lerp(near[0].right, near[1].right, share)};
}

}  // namespace

TrackCamera::Projection TrackCamera::project(Vec3 point) const {
  const float distance = point.z - eye.z, bent = std::max(distance - straight, 0.0F);
  const float scale_x = focal_x / distance, scale_y = focal_y / distance;
  return {centre + (point.x + bend * bent * bent - eye.x) * scale_x, horizon + (eye.y - point.y) * scale_y,
          scale_x, scale_y};
}

/// The rays of one scanline enter the slabs' layer at one distance and leave it at another. What they meet
/// in between is painted from far to near.
struct TileTrack::Scanline {
  TileTrack& track;
  const TrackCamera& camera;
  std::span<const TrackRow> rows;
  const TrackOptions& options;
  SurfaceView line;
  float slope;  // How far the rays drop for each tile ahead.
  float entry = camera.eye.z + camera.eye.y / slope;
  float exit = entry + options.thickness / slope;
  Percent fog = share_between(entry - camera.eye.z, options.fog_start, options.fog_end);

  TrackCamera::Projection left_edge(float z) const { return camera.project({0, 0, z}); }

  void paint(float from, float to, Paint paint) const {
    const int first = pixel_at(std::min(from, to), line.width);
    const int end = pixel_at(std::max(from, to), line.width);
    if (first < end) fill_rect(line, {first, 0, end - first, 1}, paint);
  }

  /// Shows the tiles of `mask` at `z`, each by the line that lies `down` its picture.
  void show_tiles(unsigned mask, const TrackRow& kinds, float z, float down, float blur) const {
    if (mask == 0) return;
    const TrackCamera::Projection edge = left_edge(z);
    const Texture* tiles = &track.tiles_[options.phase % (track.tiles_.size() / track.kinds_) * track.kinds_];
    const int level = level_for(*tiles, static_cast<float>(track.side_) / edge.scale_x * blur);
    const int side = track.side_ >> level, texel_row = texel_at(down, side);
    const float step = std::min(static_cast<float>(side) / edge.scale_x, 1.0F);
    for_each_run(mask, [&](int first, int end) {
      const float left = edge.x + first * edge.scale_x;
      const int x = pixel_at(left, line.width);
      const int count = pixel_at(edge.x + end * edge.scale_x, line.width) - x;
      if (count <= 0) return;
      Color* texel = track.texels_.data();
      for (int column = first; column < end; ++column) {
        const Texture& tile = tiles[std::min<int>(kinds[column], track.kinds_ - 1)];
        texel = std::copy_n(tile.level(level).row(texel_row), side, texel);
      }
      *texel = texel[-1];  // Rounding may reach one texel further.
      const auto start = static_cast<std::int64_t>(std::max(x + 0.5F - left, 0.0F) * step * whole_texel);
      Color* pixels = fog == 0 ? line.pixels + x : track.pixels_.data();
      magnify_row(pixels, count, track.texels_.data(), start, fixed_step(step));
      if (fog != 0) blit(line, ConstSurfaceView{pixels, count, 1, count}, {x, 0}, {.fade = fog});
    });
  }

  void show_faces(int row) const {
    const unsigned solid = solid_tiles(rows, row);
    if (solid == 0) return;
    const float near_z = std::max(entry, static_cast<float>(row));
    const TrackCamera::Projection near = left_edge(near_z), far = left_edge(std::min(exit, row + 1.0F));
    for_each_run(solid, [&](int first, int end) {
      const float left = near.x + first * near.scale_x, far_left = far.x + first * far.scale_x;
      const float right = near.x + end * near.scale_x, far_right = far.x + end * far.scale_x;
      if (far_left < left) paint(far_left, left, {options.wall, fog});
      if (far_right > right) paint(right, far_right, {options.wall, fog});
    });
    if (near_z > entry)
      show_tiles(solid & ~solid_tiles(rows, row - 1), {}, near_z, (near_z - entry) * slope, 1);
  }

  void show_glow(unsigned solid) const {
    const TrackCamera::Projection edge = left_edge(entry);
    const Paint light(*options.glow, 100 - (100 - glow_band_fade) * (100 - fog) / 100, Blend::add);
    for_each_run(solid, [&](int first, int end) {
      for (const int column : {first, end}) {
        const float x = edge.x + column * edge.scale_x;
        float reach = options.glow_width * edge.scale_x * (column == first ? -1 : 1);
        for (int band = 0; band < glow_bands; ++band, reach /= 2) paint(x - reach / 4, x + reach, light);
      }
    });
  }

  void draw() const {
    if (fog == 100) return;
    const int top_row = row_at(entry, rows);
    for (int row = row_at(exit, rows); row >= top_row; --row) show_faces(row);
    const unsigned solid = solid_tiles(rows, top_row);
    if (solid == 0) return;
    show_tiles(solid, rows[top_row], entry, 1 - fraction_of(entry),
               obliqueness(camera, entry - camera.eye.z, camera.eye.y));
    if (options.glow) show_glow(solid);
  }
};

TileTrack::TileTrack(ConstSurfaceView sheet, int side)
    : side_(side), kinds_(sheet.width / std::max(side, 1)) {
  if (side <= 0 || kinds_ <= 0 || sheet.height <= 0 || sheet.width % side != 0 || sheet.height % side != 0)
    throw Error("a track's sheet must be a whole number of tiles wide and high");
  for (int y = 0; y < sheet.height; y += side) {
    for (int x = 0; x < sheet.width; x += side) tiles_.emplace_back(sheet.part({x, y, side, side}));
  }
}

void TileTrack::make_room(int pixels, int texels) {
  pixels_.resize(std::max<std::size_t>(pixels_.size(), pixels));
  texels_.resize(std::max<std::size_t>(texels_.size(), texels + 1 + magnify_overrun));
}

void TileTrack::draw(SurfaceView frame, const TrackCamera& camera, std::span<const TrackRow> rows,
                     const TrackOptions& options) {
  if (frame.width <= 0 || camera.eye.y <= 0) return;
  make_room(frame.width, track_width * side_);
  for (int y = pixel_at(camera.horizon, frame.height); y < frame.height; ++y) {
    const float slope = (y + 0.5F - camera.horizon) / camera.focal_y;
    if (slope > 0) Scanline{*this, camera, rows, options, frame.part({0, y, frame.width, 1}), slope}.draw();
  }
}

void TileTrack::draw_floor(SurfaceView frame, const TrackCamera& camera, const Texture& texture,
                           const FloorOptions& options) {
  const float drop = camera.eye.y + options.depth;
  if (frame.width <= 0 || drop <= 0) return;
  make_room(frame.width, frame.width + texture.level(0).width + 1);
  for (int y = pixel_at(camera.horizon, frame.height); y < frame.height; ++y) {
    const float distance = drop * camera.focal_y / (y + 0.5F - camera.horizon), z = camera.eye.z + distance;
    const Percent haze = share_between(distance, options.haze_start, options.haze_end);
    const TrackCamera::Projection edge = camera.project({0, 0, z});
    const FloorGap gap = gap_at(options, z);
    const int left = pixel_at(edge.x + gap.left * edge.scale_x, frame.width);
    const int right = std::max(left, pixel_at(edge.x + gap.right * edge.scale_x, frame.width));
    if (haze == 100) {
      fill_rect(frame, {0, y, left, 1}, options.haze);
      fill_rect(frame, {right, y, frame.width - right, 1}, options.haze);
      continue;
    }
    const float repeats_per_pixel = 1 / (options.repeat * edge.scale_x);
    const ConstSurfaceView image = texture.level(
        level_for(texture, texture.level(0).width * repeats_per_pixel * obliqueness(camera, distance, drop)));
    const float step = std::min(image.width * repeats_per_pixel, 1.0F);
    const float start =
        image.width * fraction_of((0.5F - edge.x) * repeats_per_pixel + options.scroll_x / options.repeat);

    // Haze goes on the texels, which are fewer than the pixels.
    const int count = std::max(static_cast<int>(start + frame.width * step) + 2, image.width);
    const SurfaceView strip{texels_.data(), count, 1, count};
    const float down = 1 - fraction_of((z + options.scroll_z) / options.repeat);
    std::copy_n(image.row(texel_at(down, image.height)), image.width, strip.pixels);
    if (haze > 0) fill_rect(strip, {0, 0, image.width, 1}, {options.haze, 100 - haze});
    for (int done = image.width; done < count; done *= 2)
      std::copy_n(strip.pixels, std::min(done, count - done), strip.pixels + done);
    const auto first = static_cast<std::int64_t>(start * whole_texel);
    const int stride = fixed_step(step);
    magnify_row(frame.row(y), left, strip.pixels, first, stride);
    magnify_row(frame.row(y) + right, frame.width - right, strip.pixels, first + std::int64_t{right} * stride,
                stride);
  }
}

}  // namespace rb
