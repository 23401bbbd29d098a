#pragma once

#include "render/ray_faces.hpp"
#include "render/ray_textures.hpp"

// What the raycaster hands to its kernel.
//
// With the eye at mid height, the rows above and below the horizon mirror each other, and one sum serves two
// pixels. A "ring" is such a pair of rows, counted from the horizon. The room is painted in bands of rings.
namespace rb::ray {

inline constexpr int band_rings = 8;

/// The most pixels that the kernel takes at once.
inline constexpr int widest_vector = 32;

/// A frame's width or height must fit in a lane.
inline constexpr int largest_frame_side = 32767;

/// What the kernel works in. It keeps its size from frame to frame.
struct Workspace {
  template <class Item>
  using List = std::vector<Item, detail::LineAllocator<Item>>;

  void fit(int width) {
    pitch = (width / widest_vector + 5) * widest_vector;
    for (auto* list : {&depth, &half_step}) list->resize(pitch);
    for (auto* list : {&rings, &step, &light, &clarity, &band_fraction}) list->resize(pitch);
    for (auto* list : {&cell_flats, &cell_light}) list->resize(band_rings * pitch);
    for (auto* list : {&first_texel, &band_texel, &band_columns}) list->resize(pitch);
    texel_indices.resize(pitch);
    strip.resize(4 * pitch);
  }

  int pitch = 0;  ///< The frame's width, with room for vectors that start before it or run past it.

  // The wall in each column. Its texels are those of its level of detail.
  List<float> depth, half_step;  ///< Texels for half a row.
  List<std::int32_t> first_texel;
  List<std::uint16_t> rings, step;  ///< How many it covers; texels for a row, 4.12.
  List<std::uint16_t> light, clarity;

  List<std::int32_t> band_columns;  ///< The first of each vector of columns that has wall in a band.
  List<std::int32_t> band_texel;    ///< For each column, in the band's first ring.
  List<std::uint16_t> band_fraction;

  List<std::uint16_t> cell_flats, cell_light;  ///< Of the cells that each ring of a band crosses.
  List<std::uint32_t> texel_indices;           ///< Of the texels that one ring crosses.
  List<std::uint16_t> strip;                   ///< Those texels, lit.
};

/// A sprite as the frame shows it.
struct Billboard {
  const Color* texels = nullptr;  ///< As in Textures::Image.
  Size size;
  Rect area;                       ///< Inside the frame.
  std::int32_t u = 0, step_u = 0;  ///< Texels at the area's first column, and for each further one, 16.16.
  std::int32_t v = 0, step_v = 0;  ///< Likewise for rows.
  float depth = 0;
  Color light = 0, fog = 0;
  std::uint16_t clarity = 0;
  int order = 0;  ///< Settles ties in depth.
};

struct Scene {
  const Lens& lens;
  const Grid& grid;
  const Textures& textures;
  std::span<const Billboard> billboards;  ///< From far to near.
};

/// Some of the frame's columns, from top to bottom. Both ends are multiples of `widest_vector`.
struct Piece {
  SurfaceView view;
  int left = 0;

  int right() const { return left + view.width; }
  Color* at(int x, int y) const { return view.row(y) + (x - left); }
  int ring_count() const { return (view.height + 1) >> 1; }
  int upper_row(int ring) const { return ((view.height - 1) >> 1) - ring; }
  int lower_row(int ring) const { return (view.height >> 1) + ring; }
};

/// Fills in the workspace's walls.
void measure_walls(std::span<const Face> faces, const Lens& lens, Workspace& work);

void paint(const Piece& piece, const Scene& scene, Workspace& work);

}  // namespace rb::ray
