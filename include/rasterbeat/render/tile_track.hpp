#pragma once

#include <array>
#include <cstdint>
#include <optional>
#include <span>
#include <vector>

#include "rasterbeat/core/vec.hpp"
#include "rasterbeat/render/texture.hpp"

// A flat track of square tiles, drawn a scanline at a time. Lengths are in tiles: x runs right from the
// track's left edge, y up from its surface, and z ahead from the near edge of its first row.
namespace rb {

inline constexpr int track_width = 16;

/// Tiles from left to right, each a column of the TileTrack's sheet. 0 is a hole.
using TrackRow = std::array<std::uint8_t, track_width>;

/// Looks along the track from above it. Upright things stay upright, so sprites need only be scaled.
struct TrackCamera {
  Vec3 eye{8, 5, 0};
  float centre = 320, horizon = 120;   ///< The pixel at which the track vanishes.
  float focal_x = 320, focal_y = 320;  ///< Pixels that a tile covers at a distance of 1.
  float bend = 0;                      ///< Sideways shift for each square of the distance past `straight`.
  float straight = 0;

  struct Projection {
    float x = 0, y = 0;              ///< In pixels.
    float scale_x = 0, scale_y = 0;  ///< Pixels to a tile.
  };

  /// `point` must lie ahead of the eye.
  Projection project(Vec3 point) const;
};

struct TrackOptions {
  int phase = 0;              ///< The row of the sheet to show, from 0. It wraps.
  float thickness = 0.5F;     ///< From 0 to 1.
  Color wall = 0;             ///< The left and right faces of the slabs.
  std::optional<Color> glow;  ///< Light that spills from their left and right edges.
  float glow_width = 0.3F;
  float fog_start = 40, fog_end = 60;  ///< Between these distances the track fades into what is behind it.
};

/// Where a floor is open, from one x to another.
struct FloorGap {
  float left = 0, right = 0;
};

/// An endless plane under the track.
struct FloorOptions {
  float depth = 3;                   ///< How far below the track it lies.
  float repeat = 8;                  ///< The length that the texture covers.
  float scroll_x = 0, scroll_z = 0;  ///< Added to a point to find its texel.
  Color haze = 0;                    ///< What it turns into between the next two distances.
  float haze_start = 20, haze_end = 120;
  /// Cuts across a chasm, at z = `gap_start` and every `gap_step` from there. Its edges run straight from one
  /// to the next, and its pixels are left as they are.
  std::span<const FloorGap> gaps;
  float gap_start = 0, gap_step = 1;
};

/// Draws at any frame size, and allocates only when a frame is wider than any before it.
class TileTrack {
 public:
  /// `sheet` has a column of `side` pixels for each kind of tile and a row for each phase of their animation.
  /// Column 0 is the near face of a slab. Throws unless `side` is a power of two that divides the sheet.
  TileTrack(ConstSurfaceView sheet, int side);

  /// Leaves the pixels of holes as they are. Tiles that the sheet lacks show as its last.
  void draw(SurfaceView frame, const TrackCamera& camera, std::span<const TrackRow> rows,
            const TrackOptions& options = {});

  /// Covers all of the frame below the horizon, but for the gaps.
  void draw_floor(SurfaceView frame, const TrackCamera& camera, const Texture& texture,
                  const FloorOptions& options = {});

 private:
  struct Scanline;

  void make_room(int pixels, int texels);

  int side_, kinds_;
  std::vector<Texture> tiles_;  // In reading order.
  std::vector<Color> texels_, pixels_;
};

}  // namespace rb
