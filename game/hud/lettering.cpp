#include "hud/lettering.hpp"

#include "rasterbeat/gfx/blit.hpp"

namespace game {

rb::ConstSurfaceView Lettering::mask(const TextBox& box) {
  constexpr std::size_t most_kept = 128;
  for (const Entry& entry : entries_) {
    if (entry.text == box.text && entry.line_height == box.line_height && entry.width == box.width &&
        entry.lines == box.lines)
      return entry.mask;
  }
  if (entries_.size() == most_kept) entries_.clear();
  entries_.push_back({std::string(box.text), box.line_height, box.width, box.lines, typesetter_(box)});
  return entries_.back().mask;
}

int Lettering::draw(rb::SurfaceView frame, const TextBox& box, rb::Point at, const rb::TextStyle& style) {
  const rb::ConstSurfaceView letters = mask(box);
  at.x -= style.align == rb::Align::centre  ? letters.width / 2
          : style.align == rb::Align::right ? letters.width
                                            : 0;
  for (const rb::Point step : {rb::Point{-1, 0}, rb::Point{1, 0}, rb::Point{0, -1}, rb::Point{0, 1}})
    rb::blit(frame, letters, {at.x + step.x * style.scale, at.y + step.y * style.scale},
             {.tint = style.outline});
  rb::blit(frame, letters, at, {.tint = style.color});
  return letters.height;
}

}  // namespace game
