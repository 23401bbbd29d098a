#include "render/ray_view.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "render/ray_kernel.cpp"
#include <hwy/foreach_target.h>

#include "render/ray_floor-inl.hpp"
#include "render/ray_sprites-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rb::ray::HWY_NAMESPACE {
namespace {

void measure_kernel(std::span<const Face> faces, const Lens& lens, Workspace& work) {
  // The last face goes on to the end of the last piece.
  for (const Face& face : faces)
    measure_face(face, face.span.to + (&face == &faces.back() ? -face.span.to & (widest_vector - 1) : 0),
                 lens, work);
}

void paint_kernel(const Piece& piece, const Scene& scene, Workspace& work) {
  FloorPainter floor(piece, scene, work);
  for (int ring = 0; ring < piece.ring_count(); ring += band_rings) {
    floor.paint_band(ring);
    paint_walls(piece, scene, work, ring);
  }
  for (const Billboard& billboard : scene.billboards) paint_sprite(piece, billboard, work.depth.data());
}

}  // namespace
}  // namespace rb::ray::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rb::ray {

HWY_EXPORT(measure_kernel);
HWY_EXPORT(paint_kernel);

void measure_walls(std::span<const Face> faces, const Lens& lens, Workspace& work) {
  HWY_DYNAMIC_DISPATCH(measure_kernel)(faces, lens, work);
}

void paint(const Piece& piece, const Scene& scene, Workspace& work) {
  HWY_DYNAMIC_DISPATCH(paint_kernel)(piece, scene, work);
}

}  // namespace rb::ray
#endif
