// Walls. A band's rings need only a few neighbouring texels of each column, so they are picked column by
// column, and then transposed into rows.
#if defined(RASTERBEAT_RAY_WALLS_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERBEAT_RAY_WALLS_INL
#undef RASTERBEAT_RAY_WALLS_INL
#else
#define RASTERBEAT_RAY_WALLS_INL
#endif

#include "render/ray_shade-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rb::ray::HWY_NAMESPACE {

inline constexpr int step_bits = 12;
inline constexpr float one_step = 1 << step_bits;

using Reals = hn::Vec<Floats>;

HWY_INLINE Reals real(float value) { return hn::Set(floats, value); }

HWY_INLINE void store_narrow(hn::Vec<Ints> values, std::uint16_t* to) {
  const hn::Rebind<std::uint16_t, Ints> tag;
  hn::StoreU(hn::DemoteTo(tag, values), tag, to);
}

/// Fills in the workspace's walls, from `face`'s first column to `end` or a little further.
HWY_INLINE void measure_face(const Face face, int end, const Lens lens, Workspace& work) {
  constexpr float nearest = 1.0F / 64, just_under_one = 0.999999F;
  constexpr int exponent_bits = 0x7F800000, exponent_of_one = 0x3F800000;
  const auto whole = [](Reals value) HWY_ATTR { return hn::ConvertTo(ints, value); };
  for (int x = face.span.from; x < end; x += wide_lanes) {
    const Reals slant =
        hn::Mul(hn::Add(lane_numbers(floats), real(static_cast<float>(2 * x + 1 - lens.size.width) / 2)),
                real(lens.spread));
    const auto ray = [&](Face::Course course)
                         HWY_ATTR { return hn::Add(real(course.ahead), hn::Mul(slant, real(course.right))); };
    const Reals depth =
        hn::Min(hn::Div(real(face.distance), hn::Max(ray(face.toward), real(1e-20F))), real(lens.sight));
    const Reals u = hn::Mul(hn::Add(real(face.u), hn::Mul(depth, ray(face.along))), real(ray_texture_side));
    const Reals height = hn::Div(real(lens.focal), hn::Max(depth, real(nearest)));
    const Reals full_step = hn::Min(hn::Div(real(ray_texture_side), height), real(ray_texture_side - 1));
    // At the right level a row steps over less than two texels. `scale` is 2 to the power of minus that
    // level.
    const auto exponent =
        hn::And(hn::BitCast(ints, hn::Max(full_step, real(1))), hn::Set(ints, exponent_bits));
    const Reals scale = hn::BitCast(floats, hn::Sub(hn::Set(ints, 2 * exponent_of_one), exponent));
    const Reals step = hn::Mul(full_step, scale);

    const auto column = hn::Add(whole(hn::Min(hn::Max(u, real(0)), real(ray_texture_side - 1))),
                                hn::Set(ints, face.wall * ray_texture_side));
    const auto level_start = whole(hn::Mul(hn::Sub(real(1), scale), real(half_column)));
    hn::StoreU(hn::Add(hn::Mul(column, hn::Set(ints, wall_column)), level_start), ints, &work.first_texel[x]);
    hn::StoreU(depth, floats, &work.depth[x]);
    hn::StoreU(hn::Mul(step, real(0.5F)), floats, &work.half_step[x]);
    store_narrow(whole(hn::Mul(step, real(one_step))), &work.step[x]);
    store_narrow(
        whole(hn::Min(hn::Add(hn::Mul(height, real(just_under_one / 2)), real(1 - lens.half_rows_to(0) / 2)),
                      real(largest_frame_side))),
        &work.rings[x]);
    store_narrow(hn::Set(ints, face.light), &work.light[x]);
    store_narrow(whole(hn::Mul(hn::Sub(real(lens.sight), depth), real(65535 / lens.sight))),
                 &work.clarity[x]);
  }
}

/// All ones in the columns, from `x` on, where a wall covers `ring`.
HWY_INLINE Vector covered(const Workspace& work, int x, int ring) {
  return exceeds(load(&work.rings[x]), all(ring));
}

/// Where each column's texels start in a band.
HWY_INLINE void start_band(Workspace& work, int x, float half_rows) {
  for (int i = x; i < x + lanes; i += wide_lanes) {
    const Reals v = hn::Mul(hn::LoadU(floats, &work.half_step[i]), real(half_rows * one_step));
    // A column whose wall has ended must stay inside the textures too.
    const auto fixed = hn::ConvertTo(ints, hn::Min(v, real(one_step * ray_texture_side / 2)));
    hn::StoreU(hn::Add(hn::LoadU(ints, &work.first_texel[i]), hn::ShiftRight<step_bits>(fixed)), ints,
               &work.band_texel[i]);
    store_narrow(hn::And(fixed, hn::Set(ints, (1 << step_bits) - 1)), &work.band_fraction[i]);
  }
}

/// The texels of one vector of columns in `block_lanes` rings, above and below the horizon.
struct Patch {
  Vector upper[block_lanes], lower[block_lanes];
};

/// The first ring is `skipped` rings into its band. Rows that step over more than a texel take two windows.
template <int WindowCount>
HWY_INLINE void fetch(const Color* walls, const Workspace& work, int x, int skipped, Patch& patch) {
  const Vector rings = hn::Add(lane_in_block(), all(skipped));
  const Vector step = load(&work.step[x]), fraction = load(&work.band_fraction[x]);
  const std::int32_t* const starts = &work.band_texel[x];
#pragma GCC unroll 8
  for (int column = 0; column < block_lanes; ++column) {
    const Windows windows = windows_at(starts + column);
    const Vector place =
        hn::ShiftRight<step_bits>(hn::Add(spread(fraction, column), hn::Mul(spread(step, column), rings)));
    const Vector selector = selector_of(place);
    if constexpr (WindowCount == 1) {
      patch.upper[column] = pick(walls, windows, selector);
      patch.lower[column] = pick(walls + half_column, windows, selector);
    } else {
      // Each selector is negative, and picks nothing, where the texel is in the other window.
      const Vector first = hn::Or(selector, exceeds(place, all<window - 1>())),
                   second = hn::Sub(selector, all<window * selector_step>());
      patch.upper[column] = hn::Or(pick(walls, windows, first), pick(walls + window, windows, second));
      patch.lower[column] = hn::Or(pick(walls + half_column, windows, first),
                                   pick(walls + half_column + window, windows, second));
    }
  }
  transpose(patch.upper);
  transpose(patch.lower);
}

HWY_NOINLINE inline void paint_walls(const Piece piece, const Scene& scene, Workspace& work, int first_ring) {
  const int count = std::min(band_rings, piece.ring_count() - first_ring);
  const float half_rows = scene.lens.half_rows_to(first_ring);
  int* const columns = work.band_columns.data();
  int column_count = 0;
  for (int x = piece.left; x < piece.right(); x += lanes) {
    columns[column_count] = x;
    column_count += static_cast<int>(!is_blank(covered(work, x, first_ring)));
  }
  for (const int x : std::span(columns, column_count)) start_band(work, x, half_rows);
  for (const int x : std::span(columns, column_count)) {
    const Shade shade(load(&work.light[x]), scene.lens.fog, load(&work.clarity[x]), x);
    const bool is_solid = is_full(covered(work, x, first_ring + count - 1));
    for (int skipped = 0; skipped < count; skipped += block_lanes) {
      Patch patch;
      if (is_blank(exceeds(load(&work.step[x]), all<1 << step_bits>()))) {
        fetch<1>(scene.textures.walls.data(), work, x, skipped, patch);
      } else {
        fetch<2>(scene.textures.walls.data(), work, x, skipped, patch);
      }
      for (int i = 0; i < std::min(block_lanes, count - skipped); ++i) {
        const int ring = first_ring + skipped + i, upper = piece.upper_row(ring),
                  lower = piece.lower_row(ring);
        if (is_solid) {
          store(shade(patch.upper[i], upper), piece.at(x, upper));
          store(shade(patch.lower[i], lower), piece.at(x, lower));
          continue;
        }
        const Vector shown = covered(work, x, ring);
        if (is_blank(shown)) break;
        store_where(shown, shade(patch.upper[i], upper), piece.at(x, upper));
        store_where(shown, shade(patch.lower[i], lower), piece.at(x, lower));
      }
    }
  }
}

}  // namespace rb::ray::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
