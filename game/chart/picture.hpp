#pragma once

#include "chart/chart.hpp"
#include "rasterbeat/gfx/surface.hpp"

namespace game {

/// The song as a piano roll, wrapped in rows: its sections, its parts coloured by role, and the chart's
/// targets both on their notes and in their lanes. A long song is drawn smaller, so the size is bounded.
rb::Surface draw_chart(const rb::Song& song, const Chart& chart);

}  // namespace game
