#pragma once

#include "store/library.hpp"

namespace game {

/// Raise it when `make_card` or the readers give other results, so that a rescan reads every file again.
inline constexpr int card_version = 1;

/// Without its place, favourite and rank. Throws if no level can be made of the song.
SongCard make_card(const rb::Song& song);

}  // namespace game
