// Eleven operations at four sizes, beside SDL2 (with and without RLE), pixman and libyuv.
// A peer that lacks an operation gets its nearest one: a key becomes alpha, and a mask 8 bits.
#include <fmt/core.h>
#include <libyuv.h>

#include <cmath>
#include <optional>

#include "peers.hpp"
#include "rasterbeat/core/random.hpp"
#include "rasterbeat/gfx/blit.hpp"
#include "rasterbeat/gfx/convert.hpp"
#include "rasterbeat/gfx/shapes.hpp"

namespace bench {
namespace {

using rb::Color;

constexpr Color key = rb::rgb(128, 0, 128);
constexpr rb::Point unaligned = {3, 1};
constexpr rb::Percent fade = 30;
constexpr int opacity_byte = 255 * (100 - fade) / 100;

/// Pixels of any type, with rows of whole 32-bit words as pixman needs.
template <class Pixel>
class Plane {
 public:
  explicit Plane(rb::Size size)
      : size_(size), pitch_((size.width + 3) / 4 * 4), pixels_(pitch_ * size.height) {}

  template <class Convert>
  Plane(rb::ConstSurfaceView image, Convert convert) : Plane(image.size()) {
    for (int y = 0; y < image.height; ++y)
      std::transform(image.row(y), image.row(y) + image.width, view().row(y), convert);
  }

  rb::View<Pixel> view() { return {pixels_.data(), size_.width, size_.height, pitch_}; }

 private:
  rb::Size size_;
  std::ptrdiff_t pitch_;
  std::vector<Pixel> pixels_;
};

enum class Holes : std::uint8_t { none, around_disc, in_runs };

rb::Surface picture(rb::Size size, Holes holes) {
  rb::Random random;
  rb::Surface image(size, holes == Holes::around_disc ? key : 0);
  rb::fill_ellipse(image, image.view().bounds(), 0);
  bool clear = false;
  for (int i = 0, run = 0; i < size.width * size.height; ++i, --run) {
    if (run == 0) {
      run = random.between(1, 8);
      clear = holes == Holes::in_runs && !clear;
    }
    Color& pixel = image.view().pixels[i];
    if (pixel != key) pixel = clear ? key : static_cast<Color>(random.next() | 1);
  }
  return image;
}

std::uint32_t premultiplied(Color color) {
  const auto [red, green, blue] = rb::channels(color);
  return color == key ? 0 : 0xFF000000 | red << 16 | green << 8 | blue;
}

/// The cases of one size, which is that of what is drawn. All draw on the same frame.
class Cases {
 public:
  Cases(Group& group, rb::Size size)
      : group_(group),
        size_(size),
        area_{unaligned.x, unaligned.y, size.width, size.height},
        frame_({size.width + 32, size.height + 2}, 0x1234),
        sdl_frame_(sdl_image(frame_.view(), SDL_PIXELFORMAT_RGB565)),
        pixman_frame_(pixman_image(frame_.view(), PIXMAN_r5g6b5)) {}

  void copy() {
    rb::Surface image = picture(size_, Holes::none);
    const rb::SurfaceView from = image, to = frame_;
    const auto bytes = [](Color* pixels) { return reinterpret_cast<std::uint8_t*>(pixels); };
    const auto words = [](Color* pixels) { return reinterpret_cast<std::uint32_t*>(pixels); };
    compare("copy", [&] { rb::blit(frame_, image, unaligned); },
            {sdl_blit("SDL2", sdl_image(from, SDL_PIXELFORMAT_RGB565), sdl_frame_, area_),
             {"pixman",
              [&] {
                pixman_blt(words(from.pixels), words(to.pixels), from.pitch / 2, to.pitch / 2, 16, 16, 0, 0,
                           area_.x, area_.y, area_.width, area_.height);
              }},
             {"libyuv", [&] {
                libyuv::CopyPlane(bytes(from.pixels), 2 * from.pitch, bytes(&to.at(area_.x, area_.y)),
                                  2 * to.pitch, 2 * area_.width, area_.height);
              }}});
  }

  /// Any blit with a key, a fade or a scale.
  void sprite(const char* name, Holes holes, rb::Percent its_fade, double scale) {
    // Widths are even, for pixman.
    const rb::Size size = {static_cast<int>(std::lround(size_.width / scale / 2)) * 2,
                           static_cast<int>(std::lround(size_.height / scale))};
    rb::Surface image = picture(size, holes);
    const std::optional<Color> its_key = holes == Holes::none ? std::nullopt : std::optional(key);
    const rb::Sprite ours(image, its_key);
    std::vector<Peer> peers;
    for (const bool rle : {false, true}) {
      if (rle && (!its_key || scale != 1)) continue;  // SDL has runs only for keys, and cannot scale them.
      const SdlImage source = sdl_image(image.view(), SDL_PIXELFORMAT_RGB565);
      SDL_SetColorKey(source.get(), its_key.has_value(), key);
      SDL_SetSurfaceRLE(source.get(), rle);
      if (its_fade > 0) {
        SDL_SetSurfaceBlendMode(source.get(), SDL_BLENDMODE_BLEND);
        SDL_SetSurfaceAlphaMod(source.get(), opacity_byte);
      }
      peers.push_back(sdl_blit(rle ? "SDL2 RLE" : "SDL2", source, sdl_frame_, area_));
    }
    // For pixman's fastest blend, the fade is multiplied into the pixels.
    Plane<std::uint32_t> argb(image, [=](Color color) {
      if (its_fade == 0 || color == key) return premultiplied(color);
      return (premultiplied(rb::blend(color, 0, fade)) & 0xFFFFFF) | std::uint32_t{opacity_byte} << 24;
    });
    const bool opaque = !its_key && its_fade == 0;
    const PixmanImage source =
        opaque ? pixman_image(image.view(), PIXMAN_r5g6b5) : pixman_image(argb.view(), PIXMAN_a8r8g8b8);
    peers.push_back(pixman_composite(opaque ? PIXMAN_OP_SRC : PIXMAN_OP_OVER, stretched(source, area_), {},
                                     pixman_frame_, area_));
    if (opaque) {
      peers.push_back({"libyuv", [&] {
                         libyuv::ScalePlane_16(image.view().pixels, size.width, size.width, size.height,
                                               &frame_.view().at(area_.x, area_.y), frame_.view().pitch,
                                               area_.width, area_.height, libyuv::kFilterNone);
                       }});
    }
    const rb::BlitOptions options = {.fade = its_fade};
    if (scale == 1)
      return compare(
          name, [&] { rb::blit(frame_, ours, unaligned, options); }, peers);
    compare(
        name, [&] { rb::blit_scaled(frame_, ours, area_, options); }, peers);
  }

  void mask_tint() {
    const rb::Surface mask = picture(size_, Holes::none);
    Plane<std::uint8_t> coverage(mask, [](Color color) { return rb::channels(color).blue; });
    Plane<std::uint32_t> tinted(mask, [](Color color) {
      return static_cast<std::uint32_t>(rb::channels(color).blue) << 24 | 0xFF8000;
    });
    std::vector<Peer> peers = {pixman_composite(PIXMAN_OP_OVER, pixman_color({0xFFFF, 0x8080, 0, 0xFFFF}),
                                                pixman_image(coverage.view(), PIXMAN_a8), pixman_frame_,
                                                area_)};
    for (const bool rle : {false, true}) {
      const SdlImage source = sdl_image(tinted.view(), SDL_PIXELFORMAT_ARGB8888);
      SDL_SetSurfaceRLE(source.get(), rle);
      peers.push_back(sdl_blit(rle ? "SDL2 RLE" : "SDL2", source, sdl_frame_, area_));
    }
    compare(
        "mask tint", [&] { rb::blit(frame_, mask, unaligned, {.tint = rb::rgb(0xFF8000)}); }, peers);
  }

  void to_xrgb8888() {
    rb::Surface image = picture(size_, Holes::none);
    Plane<std::uint32_t> wide(frame_.size());
    const rb::View<std::uint32_t> to = wide.view().part(area_);
    compare("to XRGB8888", [&] { rb::to_xrgb8888(to, image); },
            {sdl_blit("SDL2", sdl_image(image.view(), SDL_PIXELFORMAT_RGB565),
                      sdl_image(wide.view(), SDL_PIXELFORMAT_XRGB8888), area_),
             pixman_composite(PIXMAN_OP_SRC, pixman_image(image.view(), PIXMAN_r5g6b5), {},
                              pixman_image(wide.view(), PIXMAN_x8r8g8b8), area_),
             {"libyuv", [&] {
                libyuv::RGB565ToARGB(reinterpret_cast<std::uint8_t*>(image.view().pixels), 2 * size_.width,
                                     reinterpret_cast<std::uint8_t*>(to.pixels), 4 * to.pitch, size_.width,
                                     size_.height);
              }}});
  }

  void from_nibbles() {
    const rb::Palette palette(rb::endesga16);
    Plane<std::uint8_t> nibbles(picture({size_.width / 2, size_.height}, Holes::none),
                                [](Color color) { return color >> 8; });
    // SDL's quickest indexed blit has a byte for each pixel.
    Plane<std::uint8_t> bytes(picture(size_, Holes::none), [](Color color) { return color >> 12; });
    const SdlImage sdl_bytes = sdl_image(bytes.view(), SDL_PIXELFORMAT_INDEX8);
    const auto table = std::make_unique<pixman_indexed_t>();
    for (int i = 0; i < rb::Palette::max_colors; ++i) {
      const auto [red, green, blue] = rb::channels(rb::endesga16[i]);
      const SDL_Color color = {static_cast<Uint8>(red), static_cast<Uint8>(green), static_cast<Uint8>(blue),
                               255};
      SDL_SetPaletteColors(sdl_bytes->format->palette, &color, i, 1);
      table->rgba[i] = premultiplied(rb::endesga16[i]);
    }
    const PixmanImage pixman_bytes = pixman_image(bytes.view(), PIXMAN_c8);
    pixman_image_set_indexed(pixman_bytes.get(), table.get());
    const rb::SurfaceView to = frame_.view().part(area_);
    compare("4-bit indexed", [&] { rb::from_nibbles(to, nibbles.view(), palette); },
            {sdl_blit("SDL2", sdl_bytes, sdl_frame_, area_),
             pixman_composite(PIXMAN_OP_SRC, pixman_bytes, {}, pixman_frame_, area_)});
  }

 private:
  void compare(const char* name, const Work& ours, const std::vector<Peer>& peers) {
    group_.compare(fmt::format("{} {}x{}", name, size_.width, size_.height), ours, peers);
  }

  Group& group_;
  rb::Size size_;
  rb::Rect area_;
  rb::Surface frame_;
  SdlImage sdl_frame_;
  PixmanImage pixman_frame_;
};

}  // namespace
}  // namespace bench

int main(int argc, char** argv) {
  using bench::Holes;
  bench::Group group("blit", argc, argv);
  for (const rb::Size size : {rb::Size{16, 16}, {64, 64}, {256, 256}, {1920, 1080}}) {
    bench::Cases cases(group, size);
    cases.copy();
    cases.sprite("keyed disc", Holes::around_disc, 0, 1);
    cases.sprite("keyed runs", Holes::in_runs, 0, 1);
    cases.sprite("fade", Holes::none, bench::fade, 1);
    cases.sprite("keyed fade", Holes::around_disc, bench::fade, 1);
    cases.mask_tint();
    cases.sprite("scale x1.5", Holes::none, 0, 1.5);
    cases.sprite("scale x0.67", Holes::none, 0, 0.67);
    cases.sprite("keyed scale x1.5", Holes::around_disc, 0, 1.5);
    cases.to_xrgb8888();
    cases.from_nibbles();
  }
}
