// Finds the pixels at which a face is in front. Highway includes this once for each vector target.
#if defined(RASTERBEAT_COVER_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERBEAT_COVER_INL
#undef RASTERBEAT_COVER_INL
#else
#define RASTERBEAT_COVER_INL
#endif

#include <cmath>

#include "render/lanes-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rb::raster::HWY_NAMESPACE {

HWY_INLINE std::uint32_t edge_at(const Edge& edge, bool is_huge, int x, int y) {
  if (is_huge) {
    // From beyond this an edge function can neither change its sign within a patch, nor overflow.
    constexpr int limit = 1 << 30;
    const auto signed_step = [](std::uint32_t step) { return static_cast<float>(static_cast<int>(step)); };
    const float rough =
        Plane{edge.rough_at_origin, signed_step(edge.wrapped.per_x), signed_step(edge.wrapped.per_y)}.at(x,
                                                                                                         y);
    if (std::abs(rough) > limit) return rough > 0 ? limit : -limit;
  }
  return edge.wrapped.at(x, y);
}

/// Fills in a ramp from its entry `i` on, and returns those of `at_blocks`.
template <class Tag, class Value>
HWY_INLINE hn::Vec<Tag> fill_ramp(Tag tag, Value at_corner, const Linear<Value>& linear, int i,
                                  Ramp<Value>& ramp) {
  const auto within_block = hn::LoadU(tag, column_of<Value> + i % block_side) * hn::Set(tag, linear.per_x) +
                            hn::Load(tag, row_of<Value> + i) * hn::Set(tag, linear.per_y);
  const auto at_blocks = hn::Set(tag, at_corner) + within_block * hn::Set(tag, block_side);
  hn::Store(within_block, tag, ramp.within_block + i);
  hn::Store(at_blocks, tag, ramp.at_blocks + i);
  return at_blocks;
}

/// Measures the patch whose first pixel is (x, y). Returns a bit for each block that no edge shuts out.
HWY_NOINLINE inline unsigned start_patch(Patch* HWY_RESTRICT patch, const Face* HWY_RESTRICT face,
                                         bool is_huge, int x, int y) {
  const Words words;
  const Ints ints;
  const auto& edges = face->edges;
  const std::array at_corner{edge_at(edges[0], is_huge, x, y), edge_at(edges[1], is_huge, x, y),
                             edge_at(edges[2], is_huge, x, y)};
  const float nearness = face->nearness.at(x, y);
  patch->face = face;
  unsigned outside = 0;
  HWY_UNROLL(4)
  for (int i = 0; i < block_pixels; i += static_cast<int>(hn::Lanes(words))) {
    const auto highest = [&](int index) HWY_ATTR {
      const Linear<std::uint32_t>& edge = edges[index].wrapped;
      const auto rise = [&](std::uint32_t step) HWY_ATTR {
        return hn::Max(hn::BitCast(ints, hn::Set(words, step)), hn::Zero(ints));
      };
      return hn::BitCast(ints, fill_ramp(words, at_corner[index], edge, i, patch->edges[index])) +
             (rise(edge.per_x) + rise(edge.per_y)) * hn::Set(ints, block_side - 1);
    };
    outside |= bits_of(ints, hn::Or3(highest(0), highest(1), highest(2)) < hn::Zero(ints)) << i;
    fill_ramp(Floats(), nearness, face->nearness, i, patch->nearness);
  }
  return ~outside;
}

/// Returns the pixels of one of a patch's blocks that the face covers and is nearest at, and stores the
/// nearness that results.
HWY_INLINE unsigned test_block(const Patch& patch, std::size_t block, const Block<float>& before,
                               Block<float>& after) {
  const Floats floats;
  const Words words;
  const auto at_block = [&](auto tag, const auto& ramp)
                            HWY_ATTR { return hn::Set(tag, ramp.at_blocks.pixels[block]); };
  const std::array edges{at_block(words, patch.edges[0]), at_block(words, patch.edges[1]),
                         at_block(words, patch.edges[2])};
  const auto at_corner = at_block(floats, patch.nearness);
  unsigned pixels = 0;
  HWY_UNROLL(4)
  for (int i = 0; i < block_pixels; i += static_cast<int>(hn::Lanes(floats))) {
    const auto edge = [&](int index) HWY_ATTR {
      return edges[index] + hn::Load(words, patch.edges[index].within_block + i);
    };
    // Outside the face the sign bit is set, and no negative nearness wins.
    const auto signs = hn::BitCast(floats, hn::Or3(edge(0), edge(1), edge(2)));
    const auto nearness =
        hn::OrAnd(at_corner + hn::Load(floats, patch.nearness.within_block + i), signs, hn::SignBit(floats));
    const auto old = hn::Load(floats, before + i);
    const auto wins = nearness >= old;
    hn::Store(hn::IfThenElse(wins, nearness, old), floats, after + i);
    pixels |= bits_of(floats, wins) << i;
  }
  return pixels;
}

/// Adds a patch's fragments to the tile's. Only solid faces write depth here.
template <Pass P>
HWY_INLINE void find_fragments(Tile& tile, const Patch& patch) {
  const Face* face = patch.face;
  const unsigned corner = patch.corner;
  std::size_t count = tile.fragment_count;
  for (const std::size_t index : SetBits{patch.blocks}) {
    const unsigned block = corner + from_patch_corner.pixels[index];
    Block<float>& nearness = tile.nearness[block];
    const unsigned pixels =
        test_block(patch, index, nearness, P == Pass::solid ? nearness : tile.own_nearness[count]);
    // Even an empty one is kept: if its place depended on the test before, each would wait for the last.
    tile.fragments[count++] = {face, block, pixels};
  }
  tile.fragment_count = static_cast<int>(count);
}

}  // namespace rb::raster::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
