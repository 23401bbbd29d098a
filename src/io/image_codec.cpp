#include "io/image_codec.hpp"

#include <SDL.h>
#include <fmt/core.h>
#include <png.h>

#include <algorithm>
#include <bit>
#include <memory>

#include "rasterbeat/gfx/convert.hpp"

namespace rb {
namespace {

using SdlSurface = std::unique_ptr<SDL_Surface, decltype(&SDL_FreeSurface)>;

template <class Pixel>
View<Pixel> view_of(const SDL_Surface& surface) {
  return {static_cast<Pixel*>(surface.pixels), surface.w, surface.h,
          surface.pitch / static_cast<int>(sizeof(Pixel))};
}

Sprite decode_bmp(Bytes bytes, std::string_view name, std::optional<Color> key) {
  SDL_RWops* stream = SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size()));
  SdlSurface image(SDL_LoadBMP_RW(stream, SDL_TRUE), SDL_FreeSurface);
  if (image && image->format->format == SDL_PIXELFORMAT_RGB555) {
    // By way of eight bits, SDL would round half-bright green down a level.
    Surface pixels({image->w, image->h});
    from_rgb555(pixels, view_of<std::uint16_t>(*image));
    return Sprite(std::move(pixels), key);
  }
  if (image) image.reset(SDL_ConvertSurfaceFormat(image.get(), SDL_PIXELFORMAT_ARGB8888, 0));
  if (!image) throw Error(name, fmt::format("cannot read this BMP: {}", SDL_GetError()));
  return sprite_from(view_of<std::uint32_t>(*image), key);
}

// libpng's one-call reader would apply a file's gamma, and a level's colours have to stay as they were
// painted.
class PngReader {
 public:
  explicit PngReader(Bytes bytes) : rest_(bytes) {}
  PngReader(const PngReader&) = delete;
  PngReader& operator=(const PngReader&) = delete;
  ~PngReader() { png_destroy_read_struct(&png_, &info_, nullptr); }

  // libpng reports an error by jumping back here, so nothing in between may need destroying.
  Sprite read(std::string_view name, std::optional<Color> key) {
    if (info_ == nullptr) throw std::bad_alloc();
    if (setjmp(png_jmpbuf(png_)) != 0) throw Error(name, "cannot read this PNG: " + cause_);
    png_set_read_fn(png_, this, supply);
    png_set_keep_unknown_chunks(png_, PNG_HANDLE_CHUNK_NEVER, nullptr, -1);  // All but pixels and alpha.
    png_read_info(png_, info_);
    png_set_expand(png_);
    png_set_strip_16(png_);
    png_set_gray_to_rgb(png_);
    png_set_bgr(png_);
    png_set_add_alpha(png_, 0xFF, PNG_FILLER_AFTER);
    const int passes = png_set_interlace_handling(png_);
    png_read_update_info(png_, info_);
    const auto width = static_cast<int>(png_get_image_width(png_, info_));
    const auto height = static_cast<int>(png_get_image_height(png_, info_));
    pixels_.resize(static_cast<std::size_t>(width) * height);
    for (int row = 0; row < passes * height; ++row)
      png_read_row(png_, reinterpret_cast<png_bytep>(&pixels_[row % height * width]), nullptr);
    return sprite_from({pixels_.data(), width, height, width}, key);
  }

 private:
  static void supply(png_structp png, png_bytep into, std::size_t size) {
    Bytes& rest = static_cast<PngReader*>(png_get_io_ptr(png))->rest_;
    if (size > rest.size()) png_error(png, "the file is cut short");
    std::ranges::copy(rest.first(size), into);
    rest = rest.subspan(size);
  }

  static void fail(png_structp png, png_const_charp cause) {
    static_cast<PngReader*>(png_get_error_ptr(png))->cause_ = cause;
    png_longjmp(png, 1);
  }

  static void ignore(png_structp /*png*/, png_const_charp /*warning*/) {}

  Bytes rest_;
  std::string cause_;
  std::vector<std::uint32_t> pixels_;
  png_structp png_ = png_create_read_struct(PNG_LIBPNG_VER_STRING, this, fail, ignore);
  png_infop info_ = png_create_info_struct(png_);
};

static_assert(std::endian::native == std::endian::little,
              "blue, green, red and alpha are read as one number");

}  // namespace

Sprite decode_pixels(Bytes bytes, const char* format, std::string_view name, std::optional<Color> key) {
  return std::string_view(format) == "PNG" ? PngReader(bytes).read(name, key) : decode_bmp(bytes, name, key);
}

std::vector<std::uint8_t> encode_pixels(ConstSurfaceView image) {
  std::vector<std::uint8_t> rgb(std::size_t{3} * image.width * image.height);
  auto next = rgb.begin();
  for (int y = 0; y < image.height; ++y) {
    for (const Color color : std::span(image.row(y), image.width)) {
      const Channels parts = channels(color);
      for (const int part : {parts.red, parts.green, parts.blue}) *next++ = static_cast<std::uint8_t>(part);
    }
  }
  // The fast way leaves out PNG's filters, which only spoil the repeats in flat and dithered colour.
  png_image header{.version = PNG_IMAGE_VERSION,
                   .width = static_cast<png_uint_32>(image.width),
                   .height = static_cast<png_uint_32>(image.height),
                   .format = PNG_FORMAT_RGB,
                   .flags = PNG_IMAGE_FLAG_FAST};
  png_alloc_size_t size = PNG_IMAGE_PNG_SIZE_MAX(header);
  const auto png = std::make_unique_for_overwrite<std::uint8_t[]>(size);
  if (png_image_write_to_memory(&header, png.get(), &size, 0, rgb.data(), 0, nullptr) == 0)
    throw Error(std::string("cannot make a PNG: ") + header.message);
  return {png.get(), png.get() + size};
}

}  // namespace rb
