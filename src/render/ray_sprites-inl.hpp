// Sprites. Every row takes the same columns of its texels, so the windows are found once for all of them.
#if defined(RASTERBEAT_RAY_SPRITES_INL) == defined(HWY_TARGET_TOGGLE)
#ifdef RASTERBEAT_RAY_SPRITES_INL
#undef RASTERBEAT_RAY_SPRITES_INL
#else
#define RASTERBEAT_RAY_SPRITES_INL
#endif

#include "render/ray_shade-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rb::ray::HWY_NAMESPACE {

/// How one vector of columns picks from a row. A small sprite's texels lie apart, and take several passes.
struct Passes {
  struct Pass {
    Windows windows;
    std::uint16_t selectors[lanes];
  };

  /// Columns that the sprite does not cover, or that a wall hides, pick nothing.
  HWY_INLINE Passes(const Billboard& sprite, const float* wall_depths, int left) {
    const int from = std::max(left, sprite.area.x),
              to = std::min(left + lanes, sprite.area.x + sprite.area.width);
    int used = 0, block = -1, start = 0;
    for (int x = from; x < to; ++x) {
      if (wall_depths[x] <= sprite.depth) continue;
      const int u =
          std::clamp((sprite.u + (x - sprite.area.x) * sprite.step_u) >> 16, 0, sprite.size.width - 1);
      const int lane = x - left;
      if (lane / block_lanes != block) used = 0;
      block = lane / block_lanes;
      if (used == 0 || u < start || u >= start + window) {
        if (used == count) add_pass();
        start = sprite.step_u < 0 ? u - (window - 1) : u;
        list[used++].windows[block] = start;
      }
      list[used - 1].selectors[lane] = first_selector + (u - start) * selector_step;
    }
  }

  HWY_INLINE void add_pass() {
    list[count].windows = {};
    store(all(selects_none), list[count++].selectors);
  }

  Pass list[block_lanes];
  int count = 0;
};

HWY_NOINLINE inline void paint_sprite(const Piece piece, const Billboard sprite, const float* wall_depths) {
  const Rect area = sprite.area;
  for (int x = std::max(area.x / lanes * lanes, piece.left); x < std::min(area.x + area.width, piece.right());
       x += lanes) {
    const Passes passes(sprite, wall_depths, x);
    if (passes.count == 0) continue;
    const Shade shade(all(sprite.light), sprite.fog, all(sprite.clarity), x);
    const Windows windows = passes.list[0].windows;
    const Vector first = load(passes.list[0].selectors);
    for (int y = area.y, v = sprite.v; y < area.y + area.height; ++y, v += sprite.step_v) {
      const Color* const colors =
          sprite.texels + std::min(v >> 16, sprite.size.height - 1) * sprite.size.width;
      Vector texels = pick(colors, windows, first);
      for (int i = 1; i < passes.count; ++i) {
        const Passes::Pass& pass = passes.list[i];
        texels = hn::Or(texels, pick(colors, pass.windows, load(pass.selectors)));
      }
      Color* const pixels = piece.at(x, y);
      store(hn::IfThenElse(hn::Eq(texels, hn::Zero(shorts)), load(pixels),
                           shade(hn::Xor(texels, all<clear_texel>()), y)),
            pixels);
    }
  }
}

}  // namespace rb::ray::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#endif
