#include "modes/bounce/trial_view.hpp"

#include "hud/panels.hpp"

namespace game::bounce {
namespace {

constexpr SongTime step = rb::Steps{1};
constexpr float sight = 84;
constexpr float hours_in_a_run = 2.3F;
constexpr int finish_band = 3;  // Rows of chequered tiles.

float tiles_a_second(int speed) { return static_cast<float>(speed) / tile_per_second; }

}  // namespace

TrialView::TrialView(const rb::Song& /*song*/, const Course& course, const ViewOptions& options)
    : course_(course), ghost_inputs_(options.ghost), scene_(course.theme(), options) {
  if (!ghost_inputs_.empty()) ghost_.emplace().step(course, 0s, {});
}

Position TrialView::position_of(const Trial& trial, SongTime now) const {
  const Ball ball = trial.time > 0s ? trial.ball : Ball::at(course_.start());
  const SongTime since = trial.time > 0s ? std::clamp(now - trial.time, -step, step) : SongTime{};
  return {static_cast<float>(in_tiles(ball.x)), static_cast<float>(in_tiles(ball.height)),
          in_tiles(ball.z + probe_lead) + tiles_a_second(ball.speed) * rb::to_seconds(since)};
}

void TrialView::run_ghost(SongTime until) {
  const auto take_inputs = [&](SongTime now) {
    const auto end = std::ranges::upper_bound(ghost_inputs_, now, {}, &rb::Input::time);
    ghost_->step(course_, now, {ghost_inputs_.begin(), end});
    ghost_inputs_ = {end, ghost_inputs_.end()};
  };
  if (ghost_->time == 0s) take_inputs(0s);
  while (ghost_->time + step <= until && !ghost_->finished(course_)) take_inputs(ghost_->time + step);
}

void TrialView::lay_track() {
  for (std::int64_t row = scene_.first_row(); row < scene_.end_row(); ++row) {
    for (int column = 0; column < columns; ++column) {
      const Cell cell = course_.at(column, std::max<std::int64_t>(row, 0));
      if (cell == Cell::checkpoint) {
        scene_.lay(column, row, tiles::checkpoint);
      } else if (row >= course_.finish_row() && row < course_.finish_row() + finish_band) {
        scene_.lay(column, row, tiles::finish);
      } else if (cell == Cell::solid) {
        scene_.lay_deck(column, row);
      }
    }
  }
}

void TrialView::answer(const Event& event, const Trial& trial, Position ball) {
  const rb::Vec3 along{0, 2, 0.8F * tiles_a_second(trial.ball.speed)};
  if (event.index == land_sound) landed_ = event.time;
  if (event.index == land_sound || event.index == jump_sound) scene_.burst(ball, white, 14, along, {6, 2, 3});
  if (event.index == checkpoint_sound) scene_.burst(ball, gold, 36, along + rb::Vec3{0, 5, 0}, {11, 6, 4});
}

void TrialView::draw_readouts(const Pen& pen, const Trial& trial) const {
  const int row = std::min(trial.ball.row, course_.rows());
  const int bar_height = (pen.compact ? 3 : 4) * pen.unit, top = pen.margin,
            right = pen.frame.width - pen.margin;
  pen.bar({0, 0, pen.frame.width, bar_height}, row, course_.rows(), pen.inks.cool);
  const int below =
      top + pen.write(Line("ROW {}/{}", row, course_.rows()), {pen.margin, top}, Type::large, pen.inks.text);
  const SongTime time = std::max<SongTime>(trial.time, 0s);
  pen.write(stopwatch_of(time), {right, top}, Type::large, pen.inks.text, rb::Align::right);
  pen.write(Line("{} rows/s{}", trial.ball.speed / tile_per_second, trial.auto_jump ? "" : "  manual"),
            {pen.margin, below}, Type::small, pen.inks.text);
  if (!ghost_) return;
  const int lead = row - std::min(ghost_->ball.row, course_.rows());
  pen.write(Line("ghost {:+}", lead), {right, below}, Type::small,
            lead < 0 ? pen.inks.danger : pen.inks.fresh, rb::Align::right);
}

void TrialView::draw(rb::SurfaceView frame, const Trial& trial, const Moment& moment) {
  if (frame.width <= 0 || frame.height <= 0) return;
  const Position ball = position_of(trial, moment.now);
  scene_.begin(frame, moment.now, {ball, stretch_of(moment.now - landed_, tiles_a_second(trial.ball.rise))},
               0.85F);
  for (const Event& event : moment.judge.events()) {
    if (moment.now - event.time < 200ms) answer(event, trial, ball);
  }
  lay_track();
  // A short course must not hurry the light.
  const int length = std::max(course_.rows(), 1000);
  hours_ = std::max(hours_, hours_in_a_run * static_cast<float>(std::min(trial.ball.row, length)) / length);
  const int hour = static_cast<int>(hours_);
  scene_.draw_world({static_cast<Hour>(hour), static_cast<Hour>(hour + 1), 5 * (hours_ - hour) - 4}, sight,
                    0);

  scene_.draw_posts(course_.finish_row());
  const std::vector<Course::Place>& checkpoints = course_.checkpoints();
  for (int index = static_cast<int>(checkpoints.size()) - 1; index >= 0; --index) {
    if (course_.opens_band(index)) scene_.draw_posts(checkpoints[index].row + 0.5);
  }
  if (trial.ball.phase == Ball::Phase::flying &&
      course_.at(static_cast<int>(std::floor(ball.x)), trial.ball.row) == Cell::hole)
    scene_.draw_marker({ball.x, 0, ball.z});
  if (ghost_) {
    run_ghost(trial.time);
    scene_.draw_ghost(position_of(*ghost_, moment.now));
  }
  scene_.draw_ball();
  draw_readouts(moment.pen, trial);
}

}  // namespace game::bounce
