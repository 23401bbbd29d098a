#pragma once

#include "hud/pen.hpp"
#include "store/library.hpp"

namespace game {

/// Such as 3:07.
Line minutes_of(SongTime time);

/// From cool for 1 to hot for 10.
rb::Color rating_ink(const Pen& pen, int rating);

/// Energy as columns, with the tune's pitch as dashes over them.
void draw_shape(const Pen& pen, const SongCard& card, rb::Rect area);

inline constexpr int card_height = 92;

/// The title, format, length, rating and shape, as far as there is room. Returns the height taken.
int draw_card(const Pen& pen, const SongCard& card, rb::Rect area);

}  // namespace game
