#pragma once

#include "hud/pen.hpp"
#include "rules/playthrough.hpp"

namespace game {

std::string_view outcome_of(const Playthrough& game);

void draw_pause(const Pen& pen);

/// Score, accuracy, best combo, rank, and how early or late the player was.
void draw_results(const Pen& pen, const Playthrough& game, std::string_view title);

}  // namespace game
