// Floor and ceiling. A ring is a straight line over the floor, and the texels that it crosses are a flight of
// stairs, fewer than its pixels. So each is fetched and lit once, into a strip, from which the pixels pick.
//
// Both axes are turned to count upward along the ring. Then the stair under any point is the sum of the
// point's whole coordinates. The cells that the ring crosses are the same kind of stairs.
#if defined(RASTERBEAT_RAY_FLOOR_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERBEAT_RAY_FLOOR_INL
#undef RASTERBEAT_RAY_FLOOR_INL
#else
#define RASTERBEAT_RAY_FLOOR_INL
#endif

#include <bit>
#include <cmath>

#include "render/ray_walls-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rb::ray::HWY_NAMESPACE {

/// The most texels from one pixel to the next with which a block's pixels, on a diagonal, fit in a window.
inline constexpr float longest_floor_step = 0.6F;

/// Something along the axis on which rings run faster, and along the other.
template <class Value>
struct Axes {
  Value major, minor;
};

/// Where the turned coordinates 0, 0 are in a square table, and how far each of them moves in it.
struct Layout {
  int start = 0;
  Axes<int> stride;
};

/// A frame's camera, with the grid's axes turned.
class TurnedLens {
 public:
  explicit TurnedLens(const Lens& lens)
      : major_(std::abs(lens.right[0]) >= std::abs(lens.right[1]) ? 0 : 1),
        backward_{lens.right[0] < 0, lens.right[1] < 0} {
    for (const int axis : {0, 1}) {
      const double sign = backward_[axis] ? -1 : 1;
      (axis == major_ ? along.major : along.minor) = {sign * lens.eye[axis], sign * lens.ahead[axis],
                                                      sign * lens.right[axis]};
    }
  }

  /// Of a table whose top left `corner` has this index.
  Layout layout(int corner, int side, int pitch) const {
    const int across = backward_[0] ? -1 : 1, down = backward_[1] ? -pitch : pitch;
    return {corner + (1 - side) * (std::min(across, 0) + std::min(down, 0)),
            {major_ == 0 ? across : down, major_ == 0 ? down : across}};
  }

  struct Axis {
    double eye = 0, ahead = 0, right = 0;
  };
  Axes<Axis> along;

 private:
  int major_;
  std::array<bool, 2> backward_;
};

/// A ring's course along one axis.
struct Course {
  int origin = 0;           ///< A cell just before the ring starts.
  std::uint32_t start = 0;  ///< At column 0, in texels from the origin, 16.16.
  std::uint32_t step = 0;

  std::uint32_t at(int x) const { return start + x * step; }
};

/// Stair n holds the point of the line whose coordinates add up to n + 1. This gives the minor one, as 8.24.
struct Stairs {
  std::uint32_t first = 0, slope = 0;

  std::uint32_t minor_at(int stair) const { return first + stair * slope; }
};

struct Ring : Axes<Course> {
  Stairs texels, cells;
  int side_bits = 0;  ///< Of its level of detail.
  std::uint16_t clarity = 0;

  float depth = 0;

  HWY_INLINE void place(const Lens& lens, int number) {
    depth = std::min(lens.focal / lens.half_rows_to(number), lens.sight);
    clarity = lens.clarity_at(depth);
    constexpr auto most_texels = static_cast<float>(ray_texture_side);
    side_bits = std::bit_width(
        static_cast<unsigned>(std::min(longest_floor_step / (depth * lens.spread), most_texels)) / 2);
  }

  HWY_INLINE void aim(const Lens& lens, const TurnedLens& turned) {
    const float column = depth * lens.spread;
    const int cell = 65536 << side_bits;
    const auto lay = [&](Course& course, const TurnedLens::Axis& axis) {
      course.step = rounded(axis.right * column * cell);
      // Both ends share the step's rounding.
      const std::int64_t start = static_cast<std::int64_t>((axis.eye + depth * axis.ahead) * cell) -
                                 std::int64_t{course.step} * (lens.size.width - 1) / 2;
      course.origin = static_cast<int>(start >> (16 + side_bits)) - 1;
      course.start = (start & (cell - 1)) + cell;
    };
    lay(major, turned.along.major);
    lay(minor, turned.along.minor);
  }

  HWY_INLINE void find_stairs() {
    const std::uint32_t slope = rounded(0x1p24 * minor.step / std::max(major.step + minor.step, 1U));
    const std::int64_t offset =
        (std::int64_t{minor.start} << 8) - (std::int64_t{slope} * (major.start + minor.start) >> 16);
    texels = {static_cast<std::uint32_t>(offset) + slope, slope};
    cells = {static_cast<std::uint32_t>(offset >> side_bits) + slope + (minor.origin << 24) -
                 origin_stair() * slope,
             slope};
  }

  /// `cells` are stairs of the whole grid. The lists of cells count from this one.
  int origin_stair() const { return major.origin + minor.origin; }

  /// The stair under a column, among squares of 2^`bits` texels.
  int stair_at(int x, int bits = 0) const {
    return static_cast<int>((major.at(x) >> (16 + bits)) + (minor.at(x) >> (16 + bits)));
  }
};

/// A vector of stairs at a time, in a table that repeats after `side` steps along either axis.
class Climber {
 public:
  /// Indices come out times `unit`.
  HWY_INLINE Climber(Stairs stairs, int first, int side, const Layout& layout, int unit)
      : even_(hn::Add(hn::Set(words, stairs.minor_at(first)),
                      hn::Mul(lane_numbers(words), hn::Set(words, 2 * stairs.slope)))),
        to_odd_(hn::Set(words, stairs.slope)),
        to_next_(hn::Set(words, lanes * stairs.slope)),
        stair_(hn::Add(lane_numbers(shorts), all(first))),
        last_(all(side - 1)),
        start_(all(unit * layout.start)),
        stride_{all(unit * layout.stride.major), all(unit * layout.stride.minor)} {}

  HWY_INLINE Vector stair() const { return stair_; }
  HWY_INLINE Vector minor() const { return hn::And(top_bytes(even_, hn::Add(even_, to_odd_)), last_); }
  HWY_INLINE Vector index() const {
    const Vector major = hn::And(hn::Sub(stair_, minor()), last_);
    return hn::Add(hn::Add(hn::Mul(major, stride_.major), hn::Mul(minor(), stride_.minor)), start_);
  }
  HWY_INLINE void advance() {
    even_ = hn::Add(even_, to_next_);
    stair_ = hn::Add(stair_, all<lanes>());
  }

 private:
  hn::Vec<Words> even_, to_odd_, to_next_;
  Vector stair_, last_, start_;
  Axes<Vector> stride_;
};

/// The four lists of Workspace::strip.
struct Strip {
  std::uint16_t *upper, *upper_sixteenths, *lower, *lower_sixteenths;
};

class FloorPainter {
 public:
  HWY_INLINE FloorPainter(const Piece& piece, const Scene& scene, Workspace& work)
      : piece_(piece),
        scene_(scene),
        work_(work),
        turned_(scene.lens),
        strip_{work.strip.data(), &work.strip[work.pitch], &work.strip[2 * work.pitch],
               &work.strip[3 * work.pitch]} {}

  /// Leaves out what walls will cover, but for gaps too short to be worth a fresh start.
  HWY_INLINE void paint_band(int first_ring) {
    constexpr int shortest_gap = 80;
    first_ring_ = first_ring;
    count_ = std::min(band_rings, piece_.ring_count() - first_ring);
    Span run;
    for (int x = piece_.left; x < piece_.right(); x += lanes) {
      if (is_full(covered(work_, x, first_ring_ + count_ - 1))) continue;
      if (run.to == 0) {
        aim_rings();
        run.from = x;
      } else if (x - run.to >= shortest_gap) {
        paint(run);
        run.from = x;
      }
      run.to = x + lanes;
    }
    if (run.to > 0) paint(run);
  }

 private:
  // In three short loops, so that the rings' divisions overlap.
  HWY_NOINLINE void aim_rings() {
    for (int i = 0; i < band_rings; ++i) rings_[i].place(scene_.lens, first_ring_ + i);
    for (Ring& ring : rings_) ring.aim(scene_.lens, turned_);
    for (Ring& ring : rings_) ring.find_stairs();
  }

  HWY_INLINE void paint(Span run) const {
    list_cells(run);
    // Nearer the horizon, walls cover more of the run.
    for (int i = count_ - 1; i >= 0; --i) {
      while (run.from < run.to && is_full(covered(work_, run.from, first_ring_ + i))) run.from += lanes;
      if (run.from == run.to) return;
      while (is_full(covered(work_, run.to - lanes, first_ring_ + i))) run.to -= lanes;
      const int first = rings_[i].stair_at(run.from), count = rings_[i].stair_at(run.to - 1) + 1 - first;
      locate_texels(i, first, count);
      light_texels(rings_[i].clarity, count);
      spread_texels(i, run);
    }
  }

  HWY_INLINE void list_cells(Span run) const {
    const Layout grid = turned_.layout(0, ray_grid_side, ray_grid_side);
    std::uint32_t* const indices = work_.texel_indices.data();
    for (int i = 0; i < count_; ++i) {
      const Ring& ring = rings_[i];
      // Rounding at a corner can reach one further, at either end.
      const int first = ring.stair_at(run.from, ring.side_bits) - 1;
      const int last = ring.stair_at(run.to, ring.side_bits) + 1;
      Climber climber(ring.cells, ring.origin_stair() + first, ray_grid_side, grid, 1);
      for (int stair = first; stair <= last; stair += lanes, climber.advance()) {
        store_indices<16>(all(0), climber.index(), indices);
        const Halves cells = look_up(scene_.grid.floors.data(), indices);
        store(cells.low, &work_.cell_flats[i * work_.pitch + stair]);
        store(cells.high, &work_.cell_light[i * work_.pitch + stair]);
      }
    }
  }

  // Leaves each texel's index in the workspace, and its light in the upper list.
  HWY_INLINE void locate_texels(int index, int first, int count) const {
    const int side_bits = rings_[index].side_bits, side = 1 << side_bits;
    const std::uint16_t* const cell_flats = &work_.cell_flats[index * work_.pitch];
    const std::uint16_t* const cell_light = &work_.cell_light[index * work_.pitch];
    std::uint32_t* const indices = work_.texel_indices.data();
    std::uint16_t* const lights = strip_.upper;
    Climber climber(rings_[index].texels, first, side, turned_.layout(flats_start(side), side, flats_pitch),
                    1 << (16 - flats_page_bits));
    const Vector behind = hn::Add(lane_in_block(), all(side - 1));
    for (std::ptrdiff_t i = 0; i < count; i += lanes, climber.advance()) {
      // A stair less its minor coordinate, which is under a cell's side, tells its cell.
      Windows windows;
#pragma GCC unroll 4
      for (int block = 0; block < blocks; ++block)
        windows[block] = (first + i + block * block_lanes - (side - 1)) >> side_bits;
      const Vector window_start = hn::And(all(-side), hn::Sub(climber.stair(), behind));
      const Vector selector = selector_of(
          hn::ShiftRightSame(hn::Sub(hn::Sub(climber.stair(), climber.minor()), window_start), side_bits));
      store_indices<flats_page_bits>(pick(cell_flats, windows, selector), climber.index(), indices + i);
      store(pick(cell_light, windows, selector), lights + i);
    }
  }

  HWY_NOINLINE void light_texels(std::uint16_t clarity, int count) const {
    const Strip strip = strip_;
    const Tint haze = haze_for(scene_.lens.fog, all(clarity));
    const std::uint32_t* const flats = scene_.textures.flats.data();
    const std::uint32_t* const indices = work_.texel_indices.data();
    for (std::ptrdiff_t i = 0; i < count; i += lanes) {
      const Halves texels = look_up(flats, indices + i);
      const Tint gain = gain_for(load(strip.upper + i), all(clarity));
      const Tint upper = lit(texels.low, gain, haze), lower = lit(texels.high, gain, haze);
      store(joined(upper), strip.upper + i);
      store(sixteenths_of(upper), strip.upper_sixteenths + i);
      store(joined(lower), strip.lower + i);
      store(sixteenths_of(lower), strip.lower_sixteenths + i);
    }
  }

  // A pixel's place in its block's window is the whole texels that it lies from the block's first pixel, and
  // one more for each axis on which the two fractions carry.
  struct Carry {
    Vector whole, fraction, limit, stride;

    HWY_INLINE Carry(std::uint32_t start, std::uint32_t step)
        : whole(hn::MulHigh(lane_in_block(), all(step))),
          fraction(hn::Add(all(start + 0x8000),
                           hn::Mul(hn::Sub(lane_numbers(shorts), lane_in_block()), all(step)))),
          limit(hn::Sub(all<0x7FFF>(), hn::Mul(lane_in_block(), all(step)))),
          stride(all(lanes * step)) {}

    HWY_INLINE Vector next() {
      const Vector carries = exceeds(fraction, limit);
      fraction = hn::Add(fraction, stride);
      return carries;
    }
  };

  HWY_NOINLINE void spread_texels(int index, Span run) const {
    const Strip strip = strip_;
    const Ring& ring = rings_[index];
    const Axes<std::uint32_t> step{ring.major.step, ring.minor.step};
    Axes<std::uint32_t> at{ring.major.at(run.from) & 0xFFFF, ring.minor.at(run.from) & 0xFFFF};
    Carry major(at.major, step.major), minor(at.minor, step.minor);
    const Vector least = selector_of(hn::Add(major.whole, minor.whole));
    const int upper_y = piece_.upper_row(first_ring_ + index);
    const int lower_y = piece_.lower_row(first_ring_ + index);
    Color *const upper = piece_.at(run.from, upper_y), *const lower = piece_.at(run.from, lower_y);
    for (std::ptrdiff_t i = 0; i < run.to - run.from; i += lanes) {
      Windows windows;
#pragma GCC unroll 4
      for (std::ptrdiff_t& start : windows) {
        start = (at.major >> 16) + (at.minor >> 16);
        at = {at.major + block_lanes * step.major, at.minor + block_lanes * step.minor};
      }
      const Vector selector =
          hn::Sub(least, hn::Mul(hn::Add(major.next(), minor.next()), all<selector_step>()));
      store(dithered(pick(strip.upper, windows, selector), pick(strip.upper_sixteenths, windows, selector),
                     thresholds<lowest_bits>(run.from + i, upper_y)),
            upper + i);
      store(dithered(pick(strip.lower, windows, selector), pick(strip.lower_sixteenths, windows, selector),
                     thresholds<lowest_bits>(run.from + i, lower_y)),
            lower + i);
    }
  }

  Piece piece_;
  const Scene& scene_;
  Workspace& work_;
  TurnedLens turned_;
  Strip strip_;
  int first_ring_ = 0, count_ = 0;
  std::array<Ring, band_rings> rings_;
};

}  // namespace rb::ray::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
