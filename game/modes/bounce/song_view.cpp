#include "modes/bounce/song_view.hpp"

namespace game::bounce {
namespace {

constexpr float rows_in_look_ahead = 19, least_speed = 10, top_speed = 28;
constexpr float sight = 70;
constexpr SongTime horizon_time = 9s;  // Further than the track is drawn at the least speed.
constexpr SongTime longest_sinking = 320ms;
constexpr float sinking_depth = 4, drop_height = 3.5F;
constexpr SongTime light_change = 2s, pulse_time = 200ms, spark_interval = 30ms;

float seconds(SongTime time) { return static_cast<float>(rb::to_seconds(time)); }

float share_of(SongTime time, SongTime from, SongTime to) {
  return std::clamp(seconds(time - from) / seconds(std::max(to - from, SongTime{1})), 0.0F, 1.0F);
}

// A longer note is a higher bounce.
float arc(SongTime time, SongTime takeoff, SongTime landing) {
  const float flown = share_of(time, takeoff, landing);
  return 4 * flown * (1 - flown) * std::min(3.4F * seconds(landing - takeoff), 3.2F);
}

Hour hour_of(const rb::Section& section) {
  return static_cast<Hour>(static_cast<unsigned>(section.kind) % hour_count);
}

}  // namespace

SongView::SongView(const rb::Song& /*song*/, const Level& level, const ViewOptions& options)
    : level_(level),
      look_ahead_(options.look_ahead),
      speed_(std::clamp(rows_in_look_ahead / seconds(options.look_ahead), least_speed, top_speed)),
      rows_{0},
      scene_(static_cast<int>(level.outline->seed % theme_names.size()), options) {
  for (std::size_t next = 1; next < level.landings.size(); ++next) {
    const SongTime gap = level.landings[next].time - level.landings[next - 1].time;
    rows_.push_back(rows_.back() +
                    std::max<std::int64_t>(std::llround(speed_ * seconds(gap)), tiles::pad_side));
  }
  // One change of light ends before the next begins, however short the sections are, or the sky would flash.
  for (const rb::Section& section : level.outline->sections) {
    if (section.start > 0s && hour_of(section) != dawns_.back().hour &&
        section.start >= dawns_.back().time + light_change)
      dawns_.push_back({section.start, hour_of(section)});
  }
}

double SongView::z_at(SongTime time) const {
  const int last = level_.landing_at(time);
  const SongTime landed = level_.landings[last].time;
  const double speed =
      last + 1 == std::ssize(rows_)
          ? speed_
          : (rows_[last + 1] - rows_[last]) / rb::to_seconds(level_.landings[last + 1].time - landed);
  return rows_[last] + 0.5 + speed * rb::to_seconds(time - landed);
}

std::int64_t SongView::row_at(SongTime time) const {
  return static_cast<std::int64_t>(std::floor(z_at(time)));
}

float SongView::height_at(SongTime time) const {
  const int last = level_.landing_at(time);
  if (last + 1 == std::ssize(rows_)) return 0;
  return arc(time, level_.landings[last].takeoff, level_.landings[last + 1].time);
}

Pose SongView::pose_of(const State& state, SongTime now) const {
  const int last = level_.landing_at(now);
  const Landing& landing = level_.landings[last];
  const float rise = (height_at(now + 10ms) - height_at(now)) / seconds(10ms);
  Pose pose{{static_cast<float>(in_tiles(state.x)), height_at(now), z_at(now)},
            stretch_of(last == 0 ? 1h : now - landing.time, rise)};
  if (last != state.landing || !state.left_run) return pose;

  // Off its pad, the ball has nothing to roll on until the next landing.
  const SongTime next = level_.landings[last + 1].time;
  pose.at.height = std::max(pose.at.height, arc(now, *state.left_run, next));
  if (!state.fell) return pose;
  const SongTime back = landing.time + std::min<SongTime>((next - landing.time) / 2, longest_sinking);
  const float to_go = 1 - share_of(now, back, next);
  pose.stretch = 1.1F;
  pose.at.height = now < back ? -sinking_depth * share_of(now, landing.time, back)
                              : std::max(pose.at.height, drop_height * to_go * (2 - to_go));
  pose.fade = now < back ? 0 : static_cast<int>(70 * (1 - share_of(now, back, back + 150ms)));
  return pose;
}

// A lamp in each kerb passes the ball on every beat.
void SongView::lay_kerbs(SongTime now) {
  const auto lay_both = [&](std::int64_t row, int kind) {
    for (const int column : {0, columns - 1}) scene_.lay(column, row, kind);
  };
  for (std::int64_t row = scene_.first_row(); row < scene_.end_row(); ++row) lay_both(row, tiles::kerb);
  const std::vector<SongTime>& beats = level_.outline->beats;
  for (auto beat = std::ranges::lower_bound(beats, now - 1s);
       beat != beats.end() && *beat < now + horizon_time; ++beat)
    lay_both(row_at(*beat), tiles::lit_kerb);
}

void SongView::lay_deck(int landing) {
  const std::int64_t first =
      landing == 0 ? scene_.first_row() : std::max(rows_[landing] - 2, scene_.first_row());
  const std::int64_t end = std::min(row_at(level_.landings[landing].takeoff) + 1, scene_.end_row());
  for (std::int64_t row = first; row < end; ++row) {
    for (int column = 1; column < columns - 1; ++column) scene_.lay_deck(column, row);
  }
}

void SongView::lay_pad(int landing, const Judge& judge) {
  const Landing& pad = level_.landings[landing];
  const std::int64_t middle = rows_[landing], run_end = row_at(pad.takeoff);
  const int face = judge.grade(pad.target) > Grade::miss ? tiles::lit_pad : tiles::pad;
  for (int across = 0; across < tiles::pad_side; ++across) {
    const int column = pad.column - 1 + across;
    for (std::int64_t row = middle + 2; row <= run_end; ++row) scene_.lay(column, row, tiles::run + across);
    for (int down = 0; down < tiles::pad_side; ++down)
      scene_.lay(column, middle + 1 - down, face + down * tiles::pad_side + across);
  }
}

void SongView::lay_track(const Moment& moment) {
  lay_kerbs(moment.now);
  const std::vector<SongTime>& checkpoints = level_.checkpoints;
  const int first = level_.landing_at(moment.now - 1s), last = level_.landing_at(moment.now + horizon_time);
  for (int landing = first; landing <= last; ++landing) {
    if (level_.landings[landing].is_deck()) lay_deck(landing);
  }
  for (auto time = std::ranges::lower_bound(checkpoints, moment.now - 1s);
       time != checkpoints.end() && *time < moment.now + horizon_time; ++time) {
    for (int column = 0; column < columns; ++column) scene_.lay(column, row_at(*time), tiles::checkpoint);
  }
  for (int landing = first; landing <= last; ++landing) {
    if (!level_.landings[landing].is_deck()) lay_pad(landing, moment.judge);
  }
}

void SongView::draw_world(SongTime now) {
  const std::vector<SongTime>& beats = level_.outline->beats;
  const auto next_beat = std::ranges::upper_bound(beats, now);
  const float pulse =
      next_beat == beats.begin() ? 0 : 1 - share_of(now, next_beat[-1], next_beat[-1] + pulse_time);
  const auto dawn = std::ranges::upper_bound(dawns_.begin() + 2, dawns_.end(), now, {}, &Dawn::time) - 1;
  scene_.draw_world({dawn[-1].hour, dawn->hour, share_of(now, dawn->time, dawn->time + light_change)}, sight,
                    pulse);
  const std::vector<SongTime>& checkpoints = level_.checkpoints;
  for (auto time = std::ranges::lower_bound(checkpoints, now + horizon_time);
       time != checkpoints.begin() && *--time > now - 1s;)
    scene_.draw_posts(row_at(*time) + 0.5);
}

// They appear as they come within the look-ahead, so that they do not hide the pads.
void SongView::draw_rings(const State& state, SongTime now) const {
  const std::vector<Target>& targets = level_.targets();
  const SongTime shown = look_ahead_ * 5 / 4;
  int target =
      static_cast<int>(std::ranges::lower_bound(targets, now + shown, {}, &Target::time) - targets.begin());
  while (--target >= state.next_target) {
    if (!level_.spots[target].is_ring) continue;
    const SongTime time = targets[target].time;
    scene_.draw_ring({static_cast<float>(in_tiles(level_.spots[target].x)),
                      height_at(time) + ball_size * 0.4F, z_at(time)},
                     static_cast<int>(100 * share_of(time, now + look_ahead_, now + shown)));
  }
}

void SongView::answer(const Event& event, const Pose& ball) {
  const rb::Vec3 along{0, 3, speed_ * 0.8F};
  const Position centre{ball.at.x, ball.at.height + ball_size / 2, ball.at.z};
  if (event.kind == Event::Kind::hit) {
    const bool ring = level_.spots[event.index].is_ring;
    const rb::Vec3 spread = ring ? rb::Vec3{7, 7, 0} : rb::Vec3{8, 2, 5};
    scene_.burst(ring ? centre : ball.at, scene_.target_color(), 12, along, spread);
    scene_.burst(ring ? centre : ball.at, event.grade == Grade::perfect ? gold : white, 10, along,
                 spread * 1.3F);
  } else if (event.kind == Event::Kind::hold ||
             (event.kind == Event::Kind::sound && event.index == checkpoint_sound)) {
    scene_.burst(centre, gold, 36, along * 1.3F, {11, 8, 4});
  }
}

void SongView::draw(rb::SurfaceView frame, const State& state, const Moment& moment) {
  if (frame.width <= 0 || frame.height <= 0) return;
  const SongTime now = moment.now;
  const Pose ball = pose_of(state, now);
  scene_.begin(frame, now, ball, 0.35F);
  for (const Event& event : moment.judge.events()) {
    if (now - event.time < pulse_time) answer(event, ball);
  }
  if (state.on_run && now - last_spark_ >= spark_interval) {
    last_spark_ = now;
    scene_.burst(ball.at, gold, 3, {0, 3, speed_ * 0.6F}, {5, 2, 2});
  }
  lay_track(moment);
  draw_world(now);
  if (const int next = state.landing + 1; next < std::ssize(rows_) && !level_.landings[next].is_deck())
    scene_.draw_marker({ball.at.x, 0, rows_[next] + 0.5});
  draw_rings(state, now);
  scene_.draw_ball();
}

}  // namespace game::bounce
