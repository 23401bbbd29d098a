#include "modes/ride/view.hpp"

namespace game::ride {

View::View(const rb::Song& /*song*/, const Level& level, const ViewOptions& options)
    : level_(level), options_(options) {}

// A plan of the lanes, seen from above.
void View::draw(rb::SurfaceView frame, const State& state, const Moment& moment) {
  const auto paint = [&](rb::Rect area, std::uint32_t color) {
    const rb::SurfaceView part = frame.part(area);
    for (int y = 0; y < part.height; ++y) std::fill_n(part.row(y), part.width, rb::rgb(color));
  };
  const int cell = frame.width / (3 * lane_count);
  const int line = frame.height * 4 / 5;
  const auto mark = [&](int lane, SongTime time, std::uint32_t color) {
    const auto y = static_cast<int>(line - line * (time - moment.now) / options_.look_ahead);
    paint({(lane_count + lane) * cell, y - cell / 4, cell, cell / 2}, color);
  };
  paint(frame.bounds(), 0x2A2250);
  paint({lane_count * cell, line, lane_count * cell, 1}, 0xFFFFFF);
  const Judge& judge = moment.judge;
  for (int gem = judge.first_open(); judge.is_due(gem, moment.now + options_.look_ahead); ++gem) {
    mark(level_.gems()[gem].lane, level_.gems()[gem].time, 0x63F04D);
  }
  mark(state.lane, moment.now, 0xFFFFFF);
}

}  // namespace game::ride
