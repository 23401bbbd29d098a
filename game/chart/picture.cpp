#include "chart/picture.hpp"

#include <fmt/core.h>

#include <algorithm>

#include "rasterbeat/gfx/font.hpp"
#include "rasterbeat/gfx/shapes.hpp"

namespace game {
namespace {

using rb::Color;
using rb::rgb;

constexpr int margin = 24, row_width = 1440, header_height = 76;
constexpr int most_rows = 24;
constexpr SongTime shortest_row = 30s;

// From the top of a row: sections, the piano roll, drums, lanes, times.
constexpr int strip_height = 15, roll_height = 112, drums_height = 12, lane_height = 9;
constexpr int roll_top = strip_height, drums_top = roll_top + roll_height;
constexpr int lanes_top = drums_top + drums_height + 3, lanes_bottom = lanes_top + lane_count * lane_height;
constexpr int row_height = lanes_bottom + 24;

constexpr Color paper = rgb(0x101420), panel = rgb(0x182030), bar_line = rgb(0x303850);
constexpr Color ink = rgb(0xF0F0F8), faint_ink = rgb(0x8890B0), gold = rgb(0xFFC840);
constexpr std::array<Color, 4> role_colors{rgb(0xFF7090), rgb(0x9070F0), rgb(0x40A0C8), rgb(0x78A878)};
constexpr std::array<Color, 7> section_colors{rgb(0x4878D0), rgb(0xD06850), rgb(0x40A078), rgb(0xA060C0),
                                              rgb(0xB89838), rgb(0x38A0B0), rgb(0xC05888)};

std::string clock_text(SongTime time) { return fmt::format("{}:{:02}", time / 1min, time / 1s % 60); }

void draw_target(const rb::Canvas& canvas, rb::Point at, bool in_tune) {
  rb::fill_circle(canvas, at, 4, paper);
  if (in_tune) {
    rb::fill_circle(canvas, at, 3, gold);
  } else {
    rb::draw_circle(canvas, at, 3, ink);
  }
}

class Picture {
 public:
  Picture(const rb::Song& song, const Chart& chart)
      : song_(song),
        chart_(chart),
        in_tune_(tune_notes(song, chart)),
        row_span_(shortest_row * (song.length / (shortest_row * most_rows) + 1)),
        rows_(static_cast<int>((song.length - SongTime{1}) / row_span_) + 1),
        surface_({row_width + 2 * margin, header_height + rows_ * row_height}, paper) {
    for (const rb::Note& note : song.notes) {
      if (song.parts[note.part].role == rb::Role::drums) continue;
      lowest_ = std::min(lowest_, pitch_of(note.part, note.key));
      highest_ = std::max(highest_, pitch_of(note.part, note.key));
    }
  }

  rb::Surface draw() && {
    draw_header();
    draw_sections();
    draw_grid();
    draw_notes(false);
    draw_notes(true);
    draw_targets();
    return std::move(surface_);
  }

 private:
  /// Kept to the piano's range, so that one stray note does not flatten the rest.
  int pitch_of(int part, int key) const { return std::clamp(key + song_.parts[part].transpose, 21, 108); }

  /// The point at the top of the row that shows `time`.
  rb::Point place(SongTime time) const {
    const int row = std::clamp(static_cast<int>(time / row_span_), 0, rows_ - 1);
    return {margin + static_cast<int>((time - row * row_span_) * row_width / row_span_),
            header_height + row * row_height};
  }

  /// How far below the top of a row a note's middle lies.
  int depth_of(int part, int key) const {
    constexpr int inset = 5, drum_lines = 4;
    if (song_.parts[part].role == rb::Role::drums) {
      return drums_top + drums_height - 2 - (key + part) % drum_lines * (drums_height / drum_lines);
    }
    return roll_top + inset +
           (highest_ - pitch_of(part, key)) * (roll_height - 2 * inset) / (highest_ - lowest_);
  }

  /// Paints from `start` to `end`, over as many rows as that takes.
  void band(SongTime start, SongTime end, int depth, int height, rb::Paint paint, int end_gap = 0) {
    end = std::min(end, rows_ * row_span_);
    do {
      const SongTime stop = std::min(end, (start / row_span_ + 1) * row_span_);
      const rb::Point from = place(start);
      const int width = place(std::max(start, stop - SongTime{1})).x + 1 - from.x - end_gap;
      rb::fill_rect(surface_, {from.x, from.y + depth, std::max(width, 1 + end_gap), height}, paint);
      start = stop;
    } while (start < end);
  }

  void draw_header() {
    constexpr int legend_width = 440, second_line = 48;
    const rb::TextStyle title{.font = &rb::large_font(), .color = ink};
    rb::draw_text(surface_, rb::fit_text(song_.title, row_width, title), {margin, 18}, title);
    const std::string facts =
        fmt::format("{}   {}   targets: {}   notes: {}   parts: {}",
                    difficulty_names[static_cast<int>(chart_.difficulty)], clock_text(song_.length),
                    chart_.targets.size(), song_.notes.size(), song_.parts.size());
    rb::draw_text(surface_, facts, {margin, second_line}, {.color = faint_ink});

    int x = margin + row_width - legend_width;
    const auto caption = [&](std::string_view text) {
      rb::draw_text(surface_, text, {x + 16, second_line}, {.color = faint_ink});
      x += rb::measure_text(text).width + 30;
    };
    for (std::size_t role = 0; role < rb::role_names.size(); ++role) {
      rb::fill_rect(surface_, {x, second_line + 4, 12, 3}, role_colors[role]);
      caption(rb::role_names[role]);
    }
    for (const bool in_tune : {true, false}) {
      draw_target(surface_, {x + 8, second_line + 5}, in_tune);
      caption(in_tune ? "tune target" : "fill");
    }
  }

  void draw_sections() {
    band({}, song_.length, roll_top, roll_height + drums_height, panel);
    for (const rb::Section& section : song_.structure.sections) {
      const Color color = section_colors[section.kind % section_colors.size()];
      band(section.start, section.end, 0, strip_height - 2, {color, 55 - section.energy / 2}, 2);
      band(section.start, section.end, roll_top, roll_height + drums_height, {color, 92}, 2);
      const rb::Point at = place(section.start);
      const std::string name =
          fmt::format("{}  energy {}", static_cast<char>('A' + section.kind % 26), section.energy);
      const int room =
          place(std::min(section.end, (section.start / row_span_ + 1) * row_span_) - SongTime{1}).x - at.x;
      rb::draw_text(surface_, rb::measure_text(name).width + 8 < room ? name : name.substr(0, 1),
                    {at.x + 4, at.y + 1}, {.color = ink});
    }
  }

  void draw_grid() {
    for (int lane = 0; lane < lane_count; ++lane) {
      band({}, song_.length, lanes_top + lane * lane_height, lane_height - 1, panel);
    }
    constexpr int least_pixels_a_bar = 12, labels_a_row = 6;
    for (const SongTime bar : rb::group_bars(song_, row_span_ * least_pixels_a_bar / row_width)) {
      band(bar, bar, roll_top, lanes_bottom - roll_top, {bar_line, 30});
    }
    for (SongTime time{}; time < song_.length; time += row_span_ / labels_a_row) {
      const rb::Point at = place(time);
      rb::draw_text(surface_, clock_text(time), {at.x, at.y + lanes_bottom + 2}, {.color = faint_ink});
    }
  }

  /// The tune is drawn bright and on top. The rest is as faint as it is quiet.
  void draw_notes(bool tune) {
    constexpr SongTime longest_drawn = 8s;
    for (std::size_t index = 0; index < song_.notes.size(); ++index) {
      if (in_tune_[index] != tune) continue;
      const rb::Note& note = song_.notes[index];
      const rb::Role role = song_.parts[note.part].role;
      const Color color = role_colors[static_cast<int>(role)];
      const SongTime length = role == rb::Role::drums ? SongTime{} : std::min(note.length, longest_drawn);
      band(note.start, note.start + length, depth_of(note.part, note.key) - 1, tune ? 3 : 2,
           tune ? rb::blend(color, ink, 20) : rb::blend(color, panel, 65 - note.loudness / 3), 1);
    }
  }

  bool is_tune(const Target& target) const {
    const auto chord = std::ranges::equal_range(song_.notes, target.time, {}, &rb::Note::start);
    return std::ranges::any_of(chord, [&](const rb::Note& note) {
      return in_tune_[&note - song_.notes.data()] && note.part == target.part && note.key == target.key;
    });
  }

  void draw_targets() {
    constexpr SongTime shortest_hold = 500ms;
    const std::vector<Target>& targets = chart_.targets;
    for (std::size_t i = 0; i < targets.size(); ++i) {
      const Target& target = targets[i];
      const bool in_tune = is_tune(target);
      const rb::Point top = place(target.time);
      const int lane_depth = lanes_bottom - target.lane * lane_height - lane_height / 2 - 2;
      const SongTime next = i + 1 < targets.size() ? targets[i + 1].time : song_.length;
      const SongTime held = std::min(target.length, next - target.time);
      if (held >= shortest_hold)
        band(target.time, target.time + held, lane_depth - 1, 3, {in_tune ? gold : ink, 60}, 1);
      draw_target(surface_, {top.x, top.y + lane_depth}, in_tune);
      draw_target(surface_, {top.x, top.y + depth_of(target.part, target.key)}, in_tune);
    }
  }

  const rb::Song& song_;
  const Chart& chart_;
  std::vector<bool> in_tune_;
  SongTime row_span_;
  int rows_;
  rb::Surface surface_;
  int lowest_ = 54, highest_ = 72;
};

}  // namespace

rb::Surface draw_chart(const rb::Song& song, const Chart& chart) { return Picture(song, chart).draw(); }

}  // namespace game
