// Turns queued triangles into faces. Highway includes this once for each vector target.
#if defined(RASTERBEAT_SETUP_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERBEAT_SETUP_INL
#undef RASTERBEAT_SETUP_INL
#else
#define RASTERBEAT_SETUP_INL
#endif

#include "render/clip.hpp"
#include "render/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rb::raster::HWY_NAMESPACE {

/// In and around a face no wider or taller than this, edge functions stay under 2^30.
constexpr int huge_extent = 1024 * subpixels;

/// The faces of a queue, field by field.
struct Fitted {
  template <class T>
  using Each = Queue::Each<T>;

  struct Planes {
    Each<float> at_origin, per_x, per_y;

    Plane operator[](int i) const { return {at_origin[i], per_x[i], per_y[i]}; }
  };

  struct Edges {
    Each<int> at_origin, per_x, per_y;
    Each<float> rough_at_origin;

    Edge operator[](int i) const {
      const auto word = [i](const Each<int>& field) { return static_cast<std::uint32_t>(field[i]); };
      return {{word(at_origin), word(per_x), word(per_y)}, rough_at_origin[i]};
    }
  };

  std::array<Edges, 3> edges;
  Each<int> left, top, right, bottom, density;
  Each<int> level;  ///< Of the mipmap, or -1 if it varies.
  Planes nearness, u, v;
  std::uint32_t hidden = 0, anticlockwise = 0, huge = 0;  ///< A bit for each triangle.

  Extent extent(int i) const {
    const auto pixel = [i](const Each<int>& field) { return static_cast<std::uint16_t>(field[i]); };
    return {pixel(left), pixel(top), pixel(right), pixel(bottom), (huge >> i & 1) != 0};
  }
};

using FloatLanes = hn::Vec<Floats>;
using IntLanes = hn::Vec<Ints>;
using ThreeFloats = std::array<FloatLanes, 3>;
using ThreeInts = std::array<IntLanes, 3>;

/// Projects one coordinate of a corner to subpixels, from the centre of the first pixel.
HWY_INLINE IntLanes snap(const float* view, FloatLanes nearness, int side) {
  const Floats floats;
  const Ints ints;
  const auto from_middle = hn::Load(floats, view) * nearness * hn::Set(floats, subpixels);
  // A cut from a huge triangle can miss the guard band, or be no number at all.
  const auto limit = hn::Set(floats, guard_band * subpixels);
  const auto below_limit = hn::IfThenElse(from_middle < limit, from_middle, limit);
  const auto rounded = hn::BitCast(ints, hn::Max(below_limit, hn::Neg(limit)) + hn::Set(floats, rounder));
  return rounded + hn::Set(ints, (side - 1) * (subpixels / 2) - std::bit_cast<int>(rounder));
}

/// Stores the first and last pixel centres between three coordinates. Returns where there are none.
HWY_INLINE hn::Mask<Ints> span(IntLanes a, IntLanes b, IntLanes c, int side, int* firsts, int* lasts) {
  const Ints ints;
  const auto lowest = hn::Min(hn::Min(a, b), c) + hn::Set(ints, subpixels - 1);
  const auto first = hn::Max(hn::ShiftRight<subpixel_bits>(lowest), hn::Zero(ints));
  const auto last =
      hn::Min(hn::ShiftRight<subpixel_bits>(hn::Max(hn::Max(a, b), c)), hn::Set(ints, side - 1));
  hn::Store(first, ints, firsts);
  hn::Store(last, ints, lasts);
  return first > last;
}

/// Fits the edge from corner `from` to the next. Returns its longer extent, in subpixels.
HWY_INLINE IntLanes fit_edge(const ThreeInts& x, const ThreeInts& y, int from,
                             hn::Mask<Ints> is_anticlockwise, Fitted::Edges& edges, int first) {
  const Ints ints;
  const Floats floats;
  const auto zero = hn::Zero(ints);
  const auto inwards = [&](IntLanes step)
                           HWY_ATTR { return hn::IfThenElse(is_anticlockwise, hn::Neg(step), step); };
  const auto per_x = inwards(y[from] - y[(from + 1) % 3]);
  const auto per_y = inwards(x[(from + 1) % 3] - x[from]);
  // A pixel centre on an edge goes to the face whose left or top edge that is. For the other, this is -1.
  const auto tie_break = hn::BroadcastSignBit(hn::IfThenElse(per_x == zero, per_y, per_x));
  // Whole pixels never change the subpixel bits of the sum, so those bits do not bear on its sign.
  const auto pixel_x = hn::ShiftRight<subpixel_bits>(x[from] + hn::Set(ints, subpixels / 2));
  const auto pixel_y = hn::ShiftRight<subpixel_bits>(y[from] + hn::Set(ints, subpixels / 2));
  const auto at_pixel = per_x * (hn::ShiftLeft<subpixel_bits>(pixel_x) - x[from]) +
                        per_y * (hn::ShiftLeft<subpixel_bits>(pixel_y) - y[from]);
  hn::Store(hn::ShiftRight<subpixel_bits>(at_pixel + tie_break) - per_x * pixel_x - per_y * pixel_y, ints,
            &edges.at_origin[first]);
  hn::Store(per_x, ints, &edges.per_x[first]);
  hn::Store(per_y, ints, &edges.per_y[first]);
  const auto rough = hn::ConvertTo(floats, per_x) * hn::ConvertTo(floats, pixel_x) +
                     hn::ConvertTo(floats, per_y) * hn::ConvertTo(floats, pixel_y);
  hn::Store(hn::Neg(rough), floats, &edges.rough_at_origin[first]);
  return hn::Max(hn::Abs(per_x), hn::Abs(per_y));
}

/// Fits planes through values at the corners a, b and c.
class PlaneFitter {
 public:
  HWY_INLINE PlaneFitter(const ThreeInts& x, const ThreeInts& y)
      : a_x_(hn::ConvertTo(Floats(), x[0]) * hn::Set(Floats(), 1.0F / subpixels)),
        a_y_(hn::ConvertTo(Floats(), y[0]) * hn::Set(Floats(), 1.0F / subpixels)),
        b_x_(hn::ConvertTo(Floats(), x[1] - x[0])),
        b_y_(hn::ConvertTo(Floats(), y[1] - y[0])),
        c_x_(hn::ConvertTo(Floats(), x[2] - x[0])),
        c_y_(hn::ConvertTo(Floats(), y[2] - y[0])) {
    const Floats floats;
    // Floats may miss a small area's sign. Integers wrap around, but then a small area is exact in them.
    const auto rough = b_x_ * c_y_ - b_y_ * c_x_;
    const auto wrapped = hn::ConvertTo(floats, (x[1] - x[0]) * (y[2] - y[0]) - (y[1] - y[0]) * (x[2] - x[0]));
    doubled_area_ = hn::IfThenElse(hn::Abs(rough) < hn::Set(floats, 1 << 30), wrapped, rough);
    per_area_ = hn::Set(floats, subpixels) / doubled_area_;
  }

  /// Above 0 where the corners run clockwise.
  HWY_INLINE FloatLanes doubled_area() const { return doubled_area_; }
  HWY_INLINE FloatLanes per_doubled_pixel() const { return per_area_ * hn::Set(Floats(), subpixels); }

  HWY_INLINE void fit(FloatLanes a, FloatLanes b, FloatLanes c, Fitted::Planes& planes, int first) const {
    const auto per_x = ((b - a) * c_y_ - (c - a) * b_y_) * per_area_;
    const auto per_y = ((c - a) * b_x_ - (b - a) * c_x_) * per_area_;
    hn::Store(a - (per_x * a_x_ + per_y * a_y_), Floats(), &planes.at_origin[first]);
    hn::Store(per_x, Floats(), &planes.per_x[first]);
    hn::Store(per_y, Floats(), &planes.per_y[first]);
  }

 private:
  FloatLanes a_x_, a_y_;              // In pixels.
  FloatLanes b_x_, b_y_, c_x_, c_y_;  // In subpixels from a.
  FloatLanes doubled_area_, per_area_;
};

/// Whole repeats are taken off, so that a texture far along a track is as exact as one at its start.
HWY_INLINE ThreeFloats to_texels(const Queue& queue, Queue::Each<float> Queue::Corner::*axis,
                                 const int* sides, int first) {
  const Floats floats;
  const auto at = [&](int corner)
                      HWY_ATTR { return hn::Load(floats, &(queue.corners[corner].*axis)[first]); };
  const auto side = hn::ConvertTo(floats, hn::Load(Ints(), sides));
  const auto repeats = at(0) + hn::Set(floats, rounder) - hn::Set(floats, rounder);
  const auto texels = [&](int corner)
                          HWY_ATTR { return (at(corner) - repeats) * side - hn::Set(floats, 0.5F); };
  return {texels(0), texels(1), texels(2)};
}

HWY_INLINE void fit_texture(const Queue& queue, int first, const ThreeFloats& nearness,
                            const PlaneFitter& fitter, Fitted& fitted) {
  const Ints ints;
  const ThreeFloats u = to_texels(queue, &Queue::Corner::u, &queue.texture_width[first], first);
  const ThreeFloats v = to_texels(queue, &Queue::Corner::v, &queue.texture_height[first], first);
  fitter.fit(u[0] * nearness[0], u[1] * nearness[1], u[2] * nearness[2], fitted.u, first);
  fitter.fit(v[0] * nearness[0], v[1] * nearness[1], v[2] * nearness[2], fitted.v, first);

  const auto logarithm = [&](FloatLanes value) HWY_ATTR {
    return hn::ShiftRight<logarithm_shift>(hn::BitCast(ints, hn::Abs(value)));
  };
  // Each logarithm is 127 too high, and three are subtracted from one. One more makes the level round.
  constexpr int correction = (2 * 127 + 1) << logarithm_bits;
  const auto doubled_texels = (u[1] - u[0]) * (v[2] - v[0]) - (u[2] - u[0]) * (v[1] - v[0]);
  const auto density = hn::Set(ints, correction) + logarithm(doubled_texels * fitter.per_doubled_pixel() *
                                                             (nearness[0] * nearness[1] * nearness[2]));
  hn::Store(density, ints, &fitted.density[first]);

  const auto last_level = hn::Load(ints, &queue.level_count[first]) - hn::Set(ints, 1);
  const auto level_at = [&](int corner) HWY_ATTR {
    const auto level =
        hn::ShiftRight<logarithm_bits + 1>(density - logarithm(nearness[corner]) * hn::Set(ints, 3));
    return hn::Min(hn::Max(level, hn::Zero(ints)), last_level);
  };
  const auto is_even = hn::And(level_at(0) == level_at(1), level_at(0) == level_at(2));
  hn::Store(hn::IfThenElse(is_even, level_at(0), hn::Set(ints, -1)), ints, &fitted.level[first]);
}

HWY_INLINE void fit_vector(const Queue& queue, int first, Size frame, Fitted& fitted) {
  const Floats floats;
  const Ints ints;
  ThreeFloats nearness;
  ThreeInts x, y;
  HWY_UNROLL(3)
  for (int i = 0; i < 3; ++i) {
    const Queue::Corner& corner = queue.corners[i];
    nearness[i] = hn::Set(floats, 1) / hn::Load(floats, &corner.z[first]);
    x[i] = snap(&corner.x[first], nearness[i], frame.width);
    y[i] = snap(&corner.y[first], nearness[i], frame.height);
  }
  const auto is_empty =
      hn::Or(span(x[0], x[1], x[2], frame.width, &fitted.left[first], &fitted.right[first]),
             span(y[0], y[1], y[2], frame.height, &fitted.top[first], &fitted.bottom[first]));

  const PlaneFitter fitter(x, y);
  fitted.hidden |= (bits_of(ints, is_empty) | bits_of(floats, fitter.doubled_area() == hn::Zero(floats)))
                   << first;
  const auto is_anticlockwise = hn::RebindMask(ints, fitter.doubled_area() < hn::Zero(floats));
  fitted.anticlockwise |= bits_of(ints, is_anticlockwise) << first;
  auto extent = hn::Zero(ints);
  HWY_UNROLL(3)
  for (int i = 0; i < 3; ++i)
    extent = hn::Max(extent, fit_edge(x, y, i, is_anticlockwise, fitted.edges[i], first));
  fitted.huge |= bits_of(ints, extent > hn::Set(ints, huge_extent)) << first;

  fitter.fit(nearness[0], nearness[1], nearness[2], fitted.nearness, first);
  fit_texture(queue, first, nearness, fitter, fitted);
}

HWY_NOINLINE inline void fit_all(const Queue& queue, Size frame, Fitted& fitted) {
  for (int first = 0; first < queue.size; first += static_cast<int>(hn::Lanes(Floats()))) {
    fit_vector(queue, first, frame, fitted);
  }
}

HWY_INLINE void add_face(const Fitted& fitted, int i, const Paint& paint, Scene& scene) {
  const auto is = [i](std::uint32_t bits) { return (bits >> i & 1) != 0; };
  if (is(fitted.hidden) || (paint.cull_back && is(fitted.anticlockwise))) return;
  Face& face = scene.faces(paint.pass).add(fitted.extent(i));
  face.edges[0] = fitted.edges[0][i];
  face.edges[1] = fitted.edges[1][i];
  face.edges[2] = fitted.edges[2][i];
  face.nearness = fitted.nearness[i];
  face.u = fitted.u[i];
  face.v = fitted.v[i];
  face.density = fitted.density[i];
  face.paint = paint;
  face.mipmap =
      paint.texture != nullptr && fitted.level[i] >= 0 ? &paint.texture->mipmap(fitted.level[i]) : nullptr;
}

HWY_NOINLINE inline void add_clipped(const std::array<Vertex, 3>& triangle, const Paint& paint, Queue& pieces,
                                     Scene& scene) {
  static_assert(Polygon::most_corners - 2 <= Queue::capacity);
  const auto [corners, size] = clip(triangle, scene.projection.near_plane());
  pieces.size = 0;
  for (std::size_t i = 2; i < size; ++i) pieces.push(corners[0], corners[i - 1], corners[i], paint);
  Fitted fitted;
  fit_all(pieces, scene.target.size(), fitted);
  for (int i = 0; i < pieces.size; ++i) add_face(fitted, i, paint, scene);
}

/// A bit for each triangle.
struct Sorting {
  std::uint32_t whole = 0;     ///< It needs no clipping.
  std::uint32_t in_front = 0;  ///< A corner at least is beyond the near plane.
};

/// Projection::to_view(), in place.
HWY_INLINE Sorting move_to_view(Queue& queue, const Projection& projection) {
  // Well inside the guard band, whatever the rounding.
  constexpr float reach = guard_band - 1024;
  const Floats floats;
  const Vec3 eye = projection.eye();
  const std::array<Vec3, 3> axes = projection.view_axes();
  const auto near_plane = hn::Set(floats, projection.near_plane());
  Sorting sorting;
  for (int i = 0; i < queue.size; i += static_cast<int>(hn::Lanes(floats))) {
    auto is_whole = hn::FirstN(floats, block_pixels);
    auto is_in_front = hn::Not(is_whole);
    for (Queue::Corner& corner : queue.corners) {
      const auto x = hn::Load(floats, &corner.x[i]) - hn::Set(floats, eye.x);
      const auto y = hn::Load(floats, &corner.y[i]) - hn::Set(floats, eye.y);
      const auto z = hn::Load(floats, &corner.z[i]) - hn::Set(floats, eye.z);
      const auto turn = [&](Vec3 axis, float* place) HWY_ATTR {
        const auto along =
            x * hn::Set(floats, axis.x) + y * hn::Set(floats, axis.y) + z * hn::Set(floats, axis.z);
        hn::Store(along, floats, place);
        return along;
      };
      const auto aside = hn::Abs(turn(axes[0], &corner.x[i])) + hn::Abs(turn(axes[1], &corner.y[i]));
      const auto depth = turn(axes[2], &corner.z[i]);
      // An infinite position makes `aside` infinite or NaN, so it is left for clip() to drop.
      is_whole = hn::And(is_whole, hn::And(depth >= near_plane, aside < depth * hn::Set(floats, reach)));
      is_in_front = hn::Or(is_in_front, depth >= near_plane);
    }
    sorting.whole |= bits_of(floats, is_whole) << i;
    sorting.in_front |= bits_of(floats, is_in_front) << i;
  }
  return sorting;
}

inline void set_up_faces(Queue& queue, Queue& pieces, Scene& scene) {
  const auto [whole, in_front] = move_to_view(queue, scene.projection);
  Fitted fitted;
  fit_all(queue, scene.target.size(), fitted);
  const std::uint32_t queued = (std::uint64_t{1} << queue.size) - 1;
  for (std::uint32_t left = queued & in_front & ~(whole & fitted.hidden); left != 0; left &= left - 1) {
    const int i = std::countr_zero(left);
    if ((whole >> i & 1) != 0) {
      add_face(fitted, i, *queue.paints[i], scene);
    } else {
      add_clipped(queue[i], *queue.paints[i], pieces, scene);
    }
  }
  queue.size = 0;
}

}  // namespace rb::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
