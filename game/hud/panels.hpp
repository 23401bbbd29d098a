#pragma once

#include "hud/pen.hpp"
#include "rules/playthrough.hpp"

namespace game {

std::string_view outcome_of(const Playthrough& game);

/// Such as 1:07.25.
Line stopwatch_of(SongTime time);

/// From hundredths of a percent.
Line percent_of(int accuracy);

void draw_pause(const Pen& pen);

/// Score, accuracy, best combo, rank, and how early or late the player was.
void draw_results(const Pen& pen, const Playthrough& game, std::string_view title);

}  // namespace game
