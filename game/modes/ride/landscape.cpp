#include "modes/ride/landscape.hpp"

namespace game::ride {
namespace {

// The spline can be half as steep again as its knots, which makes this 45 degrees.
constexpr float steepest_step = knot_spacing * 2 / 3;
// The course comes down more gently than it climbs, so that the eye need not go high to see over a crest.
constexpr float steepest_descent = knot_spacing * 0.18F;

constexpr float course_low = 0.8F, course_high = 3.5F;
constexpr float others_low = -2, others_high = 1;
constexpr float headroom = 0.5F;  // Between the course and any ribbon under it.
constexpr float seam = 0.1F;      // Where two ribbons share the course, the idle one is this much lower.

constexpr SongTime rest_before_sinking = 1500ms;
constexpr int spline_reach = 2;  // Knots that shape a point, on each side of it.
constexpr int swing_knots = 10;  // To come into line with the course, and to leave it.
constexpr float shortest_crossing =
    6;  // A shorter leap goes straight on, or its first gem could not be seen.
constexpr int bank_blur = 9, glide_blur = 2, eye_blur = 2;
constexpr float least_overlook = 2.4F;          // The eye's height over any gem within the look-ahead.
constexpr float seen_above = gem_hover * 0.6F;  // All of a gem from here up stays in sight.

float smooth_at(const Knots& knots, Distance distance) {
  const double knot = std::floor(distance / knot_spacing);
  return spline(knots, static_cast<std::int64_t>(knot), static_cast<float>(distance / knot_spacing - knot));
}

float at_row(const Knots& knots, std::int64_t row) {
  row = std::max<std::int64_t>(row, 0);
  return spline(knots, row / rows_per_knot, static_cast<float>(row % rows_per_knot) / rows_per_knot);
}

// The surface as it is drawn.
float between_rows(const Knots& knots, Distance distance) {
  const auto row = static_cast<std::int64_t>(std::floor(distance / row_spacing));
  const float near = at_row(knots, row);
  return near + (at_row(knots, row + 1) - near) * static_cast<float>(distance / row_spacing - row);
}

}  // namespace

Landscape::Landscape(const rb::Song& song, const Level& level, SongTime look_ahead)
    : level_(level),
      speed_(look_ahead_distance / seconds(look_ahead)),
      origin_(level.outline->start() - look_ahead),
      knot_count_(static_cast<int>((distance_at(level.outline->end()) + draw_distance) / knot_spacing)),
      tune_(top_line(song, tune_notes(song, level.outline->chart))) {
  course_ = levels(tune_, rb::max_song_length);
  for (float& height : course_) height = std::lerp(course_low, course_high, height);
  course_ = slope_limited(course_, steepest_step, steepest_descent);
  glide_ = blurred(course_, glide_blur);
  lay_out_legs();
  for (int ribbon = 0; ribbon < level.ribbon_count(); ++ribbon)
    ribbons_.push_back(shape_ribbon(song, ribbon));
  raise_eye();
}

Knots Landscape::levels(const TopLine& line, SongTime sustain) const {
  Knots knots(knot_count_);
  for (int knot = 0; knot < knot_count_; ++knot) {
    // A note counts from the knot that is nearest to its start.
    const Mark* mark = latest_mark(line, time_at((knot + 0.5) * knot_spacing));
    if (mark != nullptr && time_at((knot - 0.5) * knot_spacing) < mark->end + sustain)
      knots[knot] = mark->level;
  }
  return knots;
}

// A leap moves the course by at most one ribbon's spacing. The others slide across under it for the rest.
void Landscape::lay_out_legs() {
  const std::vector<Leg>& legs = level_.legs;
  leg_x_.assign(legs.size(), 0);
  for (int leg = 1; leg < std::ssize(legs); ++leg) {
    const bool crosses = seconds(legs[leg].landing - legs[leg].takeoff) * speed_ >= shortest_crossing;
    const float step = legs[leg].ribbon > legs[leg - 1].ribbon ? ribbon_spacing : -ribbon_spacing;
    leg_x_[leg] = leg_x_[leg - 1] + (crosses ? step : 0);
  }
  for (int knot = 0; knot < knot_count_; ++knot) {
    const int leg = leg_at(time_at(Distance{knot_spacing} * knot));
    left_bank_.push_back(leg_x_[leg] - legs[leg].ribbon * ribbon_spacing);
  }
  left_bank_ = blurred(left_bank_, bank_blur);
}

// A ribbon also rises to offer a bonus, which the course would otherwise hide.
Knots Landscape::own_heights(const rb::Song& song, int index, const TopLine& notes) const {
  const bool drums = song.parts[level_.outline->parts[index]].role == rb::Role::drums;
  Knots heights = levels(notes, drums ? 0s : rest_before_sinking);
  for (float& height : heights) height = std::lerp(others_low, others_high, height);
  heights = slope_limited(heights, steepest_step / 2, steepest_step / 2);
  for (const Thing& bonus : level_.bonuses) {
    if (bonus.ribbon + (bonus.lane < 0 ? -1 : 1) != index) continue;
    const auto last = static_cast<int>(distance_at(bonus.time) / knot_spacing) + spline_reach;
    for (int knot = std::max(last - swing_knots, 0); knot <= last; ++knot) {
      heights[knot] =
          std::lerp(heights[knot], course_[knot], smooth_ramp(last - knot, swing_knots, swing_knots / 2.0F));
    }
  }
  for (int knot = 0; knot < knot_count_; ++knot)
    heights[knot] = std::min(heights[knot], course_[knot] - headroom);
  return heights;
}

Landscape::Ribbon Landscape::shape_ribbon(const rb::Song& song, int index) const {
  const int part = level_.outline->parts[index];
  std::vector<bool> own(song.notes.size());
  for (std::size_t note = 0; note < own.size(); ++note) own[note] = song.notes[note].part == part;
  Ribbon ribbon{top_line(song, own), Knots(knot_count_), {}, Knots(knot_count_)};

  // First, `x` holds where the nearest of its legs is, and `idle` whether the knot lies outside that leg.
  std::vector<bool> idle(knot_count_, true);
  const std::vector<Leg>& legs = level_.legs;
  const auto knot_of = [&](int leg) {
    return leg == std::ssize(legs) ? knot_count_
                                   : static_cast<int>(distance_at(legs[leg].takeoff) / knot_spacing);
  };
  for (int leg = 0; leg < std::ssize(legs); ++leg) {
    if (legs[leg].ribbon != index) continue;
    const int first = leg == 0 ? 0 : knot_of(leg) + 1, last = knot_of(leg + 1);
    const int reach = spline_reach + swing_knots;
    for (int knot = std::max(first - reach, 0); knot < std::min(last + reach, knot_count_); ++knot) {
      const int outside = std::max(first - knot, knot - last);
      const float prominence = smooth_ramp(outside, reach, spline_reach);
      if (outside <= 0) idle[knot] = false;
      if (prominence <= ribbon.prominence[knot]) continue;
      ribbon.prominence[knot] = prominence;
      ribbon.x[knot] = leg_x_[leg];
    }
  }

  Knots heights = own_heights(song, index, ribbon.notes);
  for (int knot = 0; knot < knot_count_; ++knot) {
    const float prominence = ribbon.prominence[knot];
    heights[knot] = std::lerp(heights[knot], course_[knot] - (idle[knot] ? seam : 0), prominence);
    ribbon.x[knot] = std::lerp(left_bank_[knot] + index * ribbon_spacing, ribbon.x[knot], prominence);
  }
  // The course keeps to these limits itself, so the cover never rises above it.
  ribbon.y = slope_cover(std::move(heights), steepest_step, steepest_step);
  return ribbon;
}

// Walks back from each gem, and keeps the eye over the steepest line from the gem across the course. No
// ribbon is above the course, so this holds wherever the eye is from side to side.
void Landscape::raise_eye() {
  Knots usual = glide_;
  for (float& height : usual) height += lowest_eye;
  Knots lift(knot_count_);
  const float guarded = std::max(speed_, look_ahead_distance * 0.8F) + spline_reach * knot_spacing;
  for (const Target& gem : level_.gems()) {
    const Distance place = distance_at(gem.time);
    const float height = between_rows(course_, place) + seen_above;
    float steepest = 0;
    const auto last_row = static_cast<std::int64_t>(std::ceil(place / row_spacing)) - 1;
    for (std::int64_t row = last_row; row >= 0; --row) {
      const auto ahead = static_cast<float>(place - Distance{row_spacing} * row);
      if (ahead > guarded) break;
      steepest = std::max(steepest, (at_row(course_, row) - height) / ahead);
      const float needed = height + std::max(steepest * (ahead + furthest_eye), least_overlook - seen_above);
      const std::int64_t knot = row / rows_per_knot;
      lift[knot] = std::max(lift[knot], needed - usual[knot]);
    }
  }
  eye_ = blurred_cover(lift, eye_blur);
  std::ranges::transform(eye_, usual, eye_.begin(), std::plus());
}

Profile Landscape::row(int ribbon, std::int64_t index) const {
  const Ribbon& shape = ribbons_[ribbon];
  return {at_row(shape.x, index), at_row(shape.y, index), at_row(shape.prominence, index)};
}

Profile Landscape::profile(int ribbon, Distance distance) const {
  const Ribbon& shape = ribbons_[ribbon];
  return {between_rows(shape.x, distance), between_rows(shape.y, distance),
          between_rows(shape.prominence, distance)};
}

Profile Landscape::course(int leg, Distance distance) const {
  return {leg_x_[leg], between_rows(course_, distance), 1};
}

int Landscape::leg_at(SongTime time) const {
  const auto first = level_.legs.begin() + 1;
  return static_cast<int>(std::ranges::upper_bound(first, level_.legs.end(), time, {}, &Leg::takeoff) -
                          first);
}

float Landscape::left_bank(Distance distance) const { return smooth_at(left_bank_, distance); }
float Landscape::glide_height(Distance distance) const { return smooth_at(glide_, distance); }
float Landscape::eye_height(Distance distance) const { return smooth_at(eye_, distance); }

}  // namespace game::ride
