#include "cli/system_fonts.hpp"

#include <pango/pangoft2.h>

#include <memory>

#include "rasterbeat/core/text.hpp"

namespace game {
namespace {

template <class Object>
using Owned = std::unique_ptr<Object, decltype(&g_object_unref)>;

Owned<PangoLayout> lay_out(const TextBox& box) {
  // Finding the system's fonts takes a while, so it is done once, and only if some text needs them.
  static PangoFontMap* const fonts = pango_ft2_font_map_new();
  const Owned<PangoContext> context(pango_font_map_create_context(fonts), g_object_unref);
  Owned<PangoLayout> layout(pango_layout_new(context.get()), g_object_unref);
  PangoFontDescription* font = pango_font_description_from_string("Sans");
  // A small line is all needed to tell one ideograph from another.
  const int size = box.line_height > 11 ? box.line_height * 5 / 6 : box.line_height;
  pango_font_description_set_absolute_size(font, size * PANGO_SCALE);
  pango_layout_set_font_description(layout.get(), font);
  pango_font_description_free(font);

  pango_layout_set_text(layout.get(), rb::printable(box.text).c_str(), -1);
  pango_layout_set_width(layout.get(), std::max(box.width, 0) * PANGO_SCALE);
  pango_layout_set_height(layout.get(), -box.lines);
  pango_layout_set_wrap(layout.get(), PANGO_WRAP_WORD_CHAR);
  pango_layout_set_ellipsize(layout.get(), PANGO_ELLIPSIZE_END);
  return layout;
}

}  // namespace

rb::Surface set_in_system_fonts(const TextBox& box) {
  const Owned<PangoLayout> layout = lay_out(box);
  const int lines = std::min(pango_layout_get_line_count(layout.get()), box.lines);
  int width = 0;
  pango_layout_get_pixel_size(layout.get(), &width, nullptr);
  const rb::Size size{std::clamp(width, 1, std::max(box.width, 1)), lines * box.line_height};

  std::vector<unsigned char> coverage(static_cast<std::size_t>(size.width) * size.height);
  FT_Bitmap bitmap{.rows = static_cast<unsigned>(size.height),
                   .width = static_cast<unsigned>(size.width),
                   .pitch = size.width,
                   .buffer = coverage.data(),
                   .num_grays = 256,
                   .pixel_mode = FT_PIXEL_MODE_GRAY};
  for (int line = 0; line < lines; ++line) {
    const int baseline = line * box.line_height + box.line_height * 9 / 11;
    pango_ft2_render_layout_line(&bitmap, pango_layout_get_line_readonly(layout.get(), line), 0, baseline);
  }
  rb::Surface mask(size);
  // Thin strokes would be faint beside the pixel fonts.
  std::ranges::transform(coverage, mask.view().pixels,
                         [](int level) { return rb::rgb(0, 0, std::min(255, level * 3 / 2)); });
  return mask;
}

}  // namespace game
