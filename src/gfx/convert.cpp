#include "rasterbeat/gfx/convert.hpp"

#include <array>
#include <bit>

#include "gfx/bayer.hpp"
#include "gfx/dither.hpp"
#include "rasterbeat/core/error.hpp"

#undef HWY_TARGET_INCLUDE
#define HWY_TARGET_INCLUDE "gfx/convert.cpp"
#include <hwy/foreach_target.h>

#include "gfx/lanes-inl.hpp"

#include "core/shuffle-inl.hpp"

HWY_BEFORE_NAMESPACE();
namespace rb::HWY_NAMESPACE {
namespace {

using shuffles::HWY_NAMESPACE::pick_bytes;

static_assert(std::endian::native == std::endian::little,
              "wide pixels and recipes are handled as their halves");

using ByteView = View<const std::uint8_t>;

/// Calls `write(d, output, lanes)` with the 16-bit lanes of each vector of `source`, and its place in
/// `target`.
template <class Output, class Input, class Write>
HWY_INLINE void convert(View<Output> target, View<const Input> source, const Write& write) {
  const int width = std::min(target.width, source.width), height = std::min(target.height, source.height);
  if (width <= 0) return;
  with_vector_for(width, [&](auto d) HWY_ATTR {
    for (int y = 0; y < height; ++y) {
      const Input* input = source.row(y);
      Output* output = target.row(y);
      const auto read = [&](std::ptrdiff_t x) HWY_ATTR {
        if constexpr (sizeof(Input) == 1) {
          return load_bytes(d, input + x);
        } else {
          return hn::LoadU(d, input + x);
        }
      };
      sweep(d, output, width, read,
            [&](std::ptrdiff_t x, auto lanes) HWY_ATTR { write(d, output + x, lanes); });
    }
  });
}

/// A palette as a table of low bytes and one of high bytes, each of which a byte shuffle can search.
class ColorTable {
 public:
  explicit ColorTable(const Palette& palette) {
    const Pixels<std::min(widest_lanes, Palette::max_colors)> d;
    const hn::Rebind<std::uint8_t, decltype(d)> bytes;
    const hn::RebindToSigned<decltype(d)> signed_tag;
    for (int i = 0; i < Palette::max_colors; i += lanes_of<decltype(d)>) {
      const auto colors = hn::LoadU(d, &palette.padded_colors()[i]);
      hn::Store(hn::DemoteTo(bytes, hn::BitCast(signed_tag, hn::And(colors, hn::Set(d, 255)))), bytes,
                &low_[i]);
      hn::Store(hn::DemoteTo(bytes, hn::BitCast(signed_tag, hn::ShiftRight<8>(colors))), bytes, &high_[i]);
    }
  }

  /// Each index must be under 16.
  template <class D, class V>
  V colors(D d, V indices) const {
#if HWY_TARGET == HWY_SCALAR
    return hn::Set(d, low_[hn::GetLane(indices)] | high_[hn::GetLane(indices)] << 8);
#else
    return hn::Or(hn::And(search(low_, indices), hn::Set(d, 255)), hn::ShiftLeft<8>(search(high_, indices)));
#endif
  }

  /// Stores two colours for each lane, that of its low four bits first. Each lane must be under 256.
  template <class D, class V>
  void store_pairs(D d, V nibbles, Color* output) const {
#if HWY_TARGET == HWY_SCALAR
    hn::StoreInterleaved2(colors(d, hn::And(nibbles, hn::Set(d, 15))), colors(d, hn::ShiftRight<4>(nibbles)),
                          d, output);
#else
    const hn::Repartition<std::uint8_t, D> bytes;
    const V indices = hn::And(hn::Or(nibbles, hn::ShiftLeft<4>(nibbles)), hn::Set(d, 0x0F0F));
    hn::StoreInterleaved2(hn::BitCast(bytes, search(low_, indices)),
                          hn::BitCast(bytes, search(high_, indices)), bytes,
                          reinterpret_cast<std::uint8_t*>(output));
#endif
  }

 private:
  using Table = std::array<std::uint8_t, Palette::max_colors>;

#if HWY_TARGET != HWY_SCALAR
  /// Looks up each byte of `indices`.
  template <class V>
  static V search(const Table& table, V indices) {
    const Pixels<std::max(lanes_of<hn::DFromV<V>>, block_lanes)> d;
    const hn::Repartition<std::uint8_t, decltype(d)> bytes;
    return pick_bytes(hn::BitCast(d, hn::LoadDup128(bytes, table.data())), indices);
  }
#endif

  alignas(16) Table low_, high_;
};

HWY_FLATTEN void widen(View<std::uint32_t> target, ConstSurfaceView source) {
  convert(target, source, [](auto d, std::uint32_t* output, auto pixels) HWY_ATTR {
    // One multiplication repeats a channel's top bits below it.
    const auto five_to_eight = hn::Set(d, 0x0108), six_to_eight = hn::Set(d, 0x2080);
    const auto red = hn::MulHigh(hn::And(pixels, hn::Set(d, 0xF800)), five_to_eight);
    const auto green = hn::MulHigh(hn::And(pixels, hn::Set(d, 0x07E0)), six_to_eight);
    const auto blue = hn::MulHigh(hn::ShiftLeft<11>(pixels), five_to_eight);
    hn::StoreInterleaved2(hn::Or(hn::ShiftLeft<8>(green), blue), hn::Or(red, hn::Set(d, 0xFF00)), d,
                          reinterpret_cast<std::uint16_t*>(output));
  });
}

HWY_FLATTEN void drop_green_bit(View<std::uint16_t> target, ConstSurfaceView source) {
  convert(target, source, [](auto d, std::uint16_t* output, auto pixels) HWY_ATTR {
    const auto blue = hn::Set(d, 31);
    hn::StoreU(hn::Or(hn::AndNot(blue, hn::ShiftRight<1>(pixels)), hn::And(pixels, blue)), d, output);
  });
}

HWY_FLATTEN void add_green_bit(SurfaceView target, View<const std::uint16_t> source) {
  convert(target, source, [](auto d, Color* output, auto pixels) HWY_ATTR {
    const auto upper = hn::And(hn::ShiftLeft<1>(pixels), hn::Set(d, 0xFFC0));
    const auto repeated = hn::And(hn::ShiftRight<4>(pixels), hn::Set(d, 0x20));
    hn::StoreU(hn::Or(hn::Or(upper, repeated), hn::And(pixels, hn::Set(d, 31))), d, output);
  });
}

HWY_FLATTEN void look_up_bytes(SurfaceView target, ByteView source, const Palette& palette) {
  convert(target, source, [table = ColorTable(palette)](auto d, Color* output, auto bytes) HWY_ATTR {
    hn::StoreU(table.colors(d, hn::And(bytes, hn::Set(d, 15))), d, output);
  });
}

HWY_FLATTEN void look_up_nibbles(SurfaceView target, ByteView source, const Palette& palette) {
  // Two pixels make one element, so that there is one for each byte.
  using Pair = std::array<Color, 2>;
  const ColorTable table(palette);
  const int pairs = std::min(target.width / 2, source.width);
  if (pairs <= 0) return;
  with_vector_for(pairs, [&](auto d) HWY_ATTR {
    for (int y = 0; y < std::min(target.height, source.height); ++y) {
      const std::uint8_t* input = source.row(y);
      Color* output = target.row(y);
      sweep(
          d, reinterpret_cast<const Pair*>(output), pairs,
          [&](std::ptrdiff_t x) HWY_ATTR { return load_bytes(d, input + x); },
          [&](std::ptrdiff_t x, auto bytes) HWY_ATTR { table.store_pairs(d, bytes, output + 2 * x); });
    }
  });
}

/// A value for each place in the dither pattern, laid out so that a vector can be loaded from any x.
class Thresholds {
 public:
  template <class Value>
  explicit Thresholds(Value value_of_level) {
    for (int y = 0; y < bayer_size; ++y) {
      for (int x = 0; x < widest_lanes + bayer_size; ++x) rows_[y][x] = value_of_level(bayer(x, y));
    }
  }

  template <class D>
  hn::Vec<D> at(D d, std::size_t x, std::size_t y) const {
    return hn::LoadU(d, &rows_[y % bayer_size][x % bayer_size]);
  }

 private:
  std::array<std::array<std::uint16_t, widest_lanes + bayer_size>, bayer_size> rows_;
};

/// Replaces the frame's pixels with `change(d, pixels, thresholds)`.
template <class Change>
HWY_INLINE void dither(SurfaceView frame, const Thresholds& thresholds, const Change& change) {
  if (frame.width <= 0) return;
  with_vector_for(frame.width, [&](auto d) HWY_ATTR {
    for (int y = 0; y < frame.height; ++y) {
      Color* row = frame.row(y);
      sweep(
          d, row, frame.width,
          [&](std::ptrdiff_t x) HWY_ATTR { return change(d, hn::LoadU(d, row + x), thresholds.at(d, x, y)); },
          [&](std::ptrdiff_t x, auto pixels) HWY_ATTR { hn::StoreU(pixels, d, row + x); });
    }
  });
}

HWY_FLATTEN void keep_three_bits(SurfaceView frame) {
  // Just under one step of each channel, which has 4, 8 and 4 of ours.
  static const Thresholds lights([](int level) { return level / 4 << 11 | level / 2 << 5 | level / 4; });
  dither(frame, lights, [](auto d, auto pixels, auto light) HWY_ATTR {
    return hn::And(add_light_lanes(d, pixels, light), hn::Set(d, 0xE71C));
  });
}

HWY_FLATTEN void split_by_brightness(SurfaceView frame, Color dark, Color bright) {
  // Brightness runs to 498. The thresholds leave both ends free of dots, so that text and its outline stay
  // clean.
  static const Thresholds limits([](int level) { return 36 + 24 * level; });
  dither(frame, limits, [=](auto d, auto pixels, auto limit) HWY_ATTR {
    const auto red = hn::Mul(hn::ShiftRight<11>(pixels), hn::Set(d, 5));
    const auto green = hn::ShiftRight<3>(hn::And(pixels, hn::Set(d, 0x07E0)));
    const auto blue = hn::Mul(hn::And(pixels, hn::Set(d, 31)), hn::Set(d, 3));
    const auto darks = hn::Set(d, dark), brights = hn::Set(d, bright);
    const auto lit = hn::Or(hn::Lt(limit, hn::Add(hn::Add(red, green), blue)), hn::Eq(pixels, brights));
    return hn::IfThenElse(hn::AndNot(hn::Eq(pixels, darks), lit), brights, darks);
  });
}

HWY_FLATTEN void follow_recipes(SurfaceView frame, const Palette& palette) {
  static const Thresholds levels([](int level) { return level; });
  const Palette::Recipe* recipes = palette.recipes();
  // Each pixel first becomes its recipe. Plain loads do that as fast as a vector gather would.
  for (int y = 0; y < frame.height; ++y) {
    Color* row = frame.row(y);
#pragma GCC unroll 8
    for (int x = 0; x < frame.width; ++x) row[x] = std::bit_cast<Color>(recipes[row[x]]);
  }
  dither(frame, levels, [table = ColorTable(palette)](auto d, auto recipe, auto level) HWY_ATTR {
    const auto second = hn::Lt(level, hn::ShiftRight<8>(recipe));
    return table.colors(d,
                        hn::And(hn::IfThenElse(second, hn::ShiftRight<4>(recipe), recipe), hn::Set(d, 15)));
  });
}

}  // namespace
}  // namespace rb::HWY_NAMESPACE
HWY_AFTER_NAMESPACE();

#if HWY_ONCE
namespace rb {

HWY_EXPORT(widen);
HWY_EXPORT(drop_green_bit);
HWY_EXPORT(add_green_bit);
HWY_EXPORT(look_up_bytes);
HWY_EXPORT(look_up_nibbles);
HWY_EXPORT(keep_three_bits);
HWY_EXPORT(split_by_brightness);
HWY_EXPORT(follow_recipes);

void to_xrgb8888(View<std::uint32_t> target, ConstSurfaceView source) {
  HWY_DYNAMIC_DISPATCH(widen)(target, source);
}

void from_xrgb8888(SurfaceView target, View<const std::uint32_t> source) {
  for (int y = 0; y < std::min(target.height, source.height); ++y) {
    for (int x = 0; x < std::min(target.width, source.width); ++x) target.at(x, y) = rgb(source.at(x, y));
  }
}

void to_rgb555(View<std::uint16_t> target, ConstSurfaceView source) {
  HWY_DYNAMIC_DISPATCH(drop_green_bit)(target, source);
}

void from_rgb555(SurfaceView target, View<const std::uint16_t> source) {
  HWY_DYNAMIC_DISPATCH(add_green_bit)(target, source);
}

void to_indices(View<std::uint8_t> target, ConstSurfaceView source, const Palette& palette) {
  for (int y = 0; y < std::min(target.height, source.height); ++y) {
    for (int x = 0; x < std::min(target.width, source.width); ++x) {
      const Palette::Recipe recipe = palette.recipes()[source.at(x, y)];
      target.at(x, y) = bayer(x, y) < recipe.share ? recipe.pair >> 4 : recipe.pair & 15;
    }
  }
}

void from_indices(SurfaceView target, View<const std::uint8_t> source, const Palette& palette) {
  HWY_DYNAMIC_DISPATCH(look_up_bytes)(target, source, palette);
}

void from_nibbles(SurfaceView target, View<const std::uint8_t> source, const Palette& palette) {
  HWY_DYNAMIC_DISPATCH(look_up_nibbles)(target, source, palette);
  if (target.width % 2 == 1) {
    const int last = target.width - 1;
    from_indices(target.part({last, 0, 1, target.height}), source.part({last / 2, 0, 1, source.height}),
                 palette);
  }
}

void turn(SurfaceView target, ConstSurfaceView source, Turn direction) {
  if (target.size() != Size{source.height, source.width})
    throw Error("a quarter turn needs a target with the sides swapped");
  // A band of source rows stays in the cache while its columns are read.
  constexpr int band = 32;
  const bool clockwise = direction == Turn::clockwise;
  const std::ptrdiff_t step = clockwise ? -source.pitch : source.pitch;
  for (int left = 0; left < target.width; left += band) {
    const int width = std::min(band, target.width - left);
    for (int y = 0; y < target.height; ++y) {
      const Color* input =
          clockwise ? &source.at(y, source.height - 1 - left) : &source.at(source.width - 1 - y, left);
      for (int x = 0; x < width; ++x) target.at(left + x, y) = input[x * step];
    }
  }
}

void dither_to_rgb333(SurfaceView frame) { HWY_DYNAMIC_DISPATCH(keep_three_bits)(frame); }

void dither_to_two(SurfaceView frame, Color dark, Color bright) {
  HWY_DYNAMIC_DISPATCH(split_by_brightness)(frame, dark, bright);
}

void dither_to_palette(SurfaceView frame, const Palette& palette) {
  HWY_DYNAMIC_DISPATCH(follow_recipes)(frame, palette);
}

}  // namespace rb
#endif
