#include "rasterbeat/gfx/packing.hpp"

#include "rasterbeat/core/error.hpp"

namespace rb {
namespace {

constexpr int word_bits = 32;

std::size_t words_for(Size size, int bits) {
  if (size.width % (word_bits / bits) != 0) throw Error("an LPRS2 row must fill whole 32-bit words");
  return static_cast<std::size_t>(size.width / (word_bits / bits)) * size.height;
}

/// Calls `visit(x, y, pen_bit, offset, byte_bit)` for each bit of each pixel.
template <class Visit>
void for_each_cpc_bit(Size size, CpcMode mode, const Visit& visit) {
  if (size != cpc_size(mode)) throw Error("the image is not the size of that CPC mode");
  // Where each bit of a byte's leftmost pen is. The next pixel's is one bit lower. Modes 1 and 2 use the
  // first two or one.
  constexpr std::array leftmost_bits = {7, 3, 5, 1};
  const int per_byte = 2 << static_cast<int>(mode);
  for (int y = 0; y < size.height; ++y) {
    for (int x = 0; x < size.width; ++x) {
      const int offset = cpc_address(x / per_byte, y) - cpc_screen_base;
      for (int bit = 0; bit < 8 / per_byte; ++bit)
        visit(x, y, bit, offset, leftmost_bits[bit] - x % per_byte);
    }
  }
}

}  // namespace

std::vector<std::uint32_t> pack_lprs2(View<const std::uint8_t> indices, Lprs2Depth depth) {
  const int bits = static_cast<int>(depth);
  std::vector<std::uint32_t> words(words_for(indices.size(), bits));
  std::size_t place = 0;
  for (int y = 0; y < indices.height; ++y) {
    for (int x = 0; x < indices.width; ++x, place += bits) {
      words[place / word_bits] |= indices.at(x, y) % (1U << bits) << place % word_bits;
    }
  }
  return words;
}

void unpack_lprs2(View<std::uint8_t> indices, std::span<const std::uint32_t> words, Lprs2Depth depth) {
  const int bits = static_cast<int>(depth);
  if (words.size() != words_for(indices.size(), bits))
    throw Error("the LPRS2 words do not match the image's size");
  std::size_t place = 0;
  for (int y = 0; y < indices.height; ++y) {
    for (int x = 0; x < indices.width; ++x, place += bits) {
      indices.at(x, y) = (words[place / word_bits] >> place % word_bits) % (1U << bits);
    }
  }
}

CpcScreen pack_cpc(View<const std::uint8_t> pens, CpcMode mode) {
  CpcScreen screen{};
  for_each_cpc_bit(pens.size(), mode, [&](int x, int y, int pen_bit, int offset, int byte_bit) {
    screen[offset] |= (pens.at(x, y) >> pen_bit & 1) << byte_bit;
  });
  return screen;
}

void unpack_cpc(View<std::uint8_t> pens, const CpcScreen& screen, CpcMode mode) {
  for_each_cpc_bit(pens.size(), mode, [&](int x, int y, int pen_bit, int offset, int byte_bit) {
    const int lower_bits = pen_bit == 0 ? 0 : pens.at(x, y);
    pens.at(x, y) = lower_bits | (screen[offset] >> byte_bit & 1) << pen_bit;
  });
}

}  // namespace rb
