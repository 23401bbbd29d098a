#include <fmt/core.h>

#include "chart/picture.hpp"
#include "cli/commands.hpp"
#include "cli/json.hpp"
#include "cli/progress.hpp"
#include "rasterbeat/io/file.hpp"
#include "rasterbeat/io/image.hpp"

namespace game {
namespace {

using rb::to_seconds;

std::string_view role_of(const rb::Part& part) { return rb::role_names[static_cast<int>(part.role)]; }

std::vector<int> notes_by_part(const rb::Song& song) {
  std::vector<int> counts(song.parts.size());
  for (const rb::Note& note : song.notes) ++counts[note.part];
  return counts;
}

void print_json_list(std::string_view name, const auto& elements, auto print_element) {
  fmt::print(R"(, "{}": [)", name);
  for (const auto& element : elements) {
    if (&element != elements.data()) fmt::print(", ");
    print_element(element);
  }
  fmt::print("]");
}

void print_song_json(const rb::Song& song, bool with_notes) {
  fmt::print(
      R"({{"format": {}, "title": {}, "seconds": {:.6f}, "hash": "{:016x}", "dialect": "{}", "lead": {})",
      json_string(song.format), json_string(song.title), to_seconds(song.length), song.hash,
      dialect_names[static_cast<int>(song.dialect)],
      song.parts.empty() ? "null" : std::to_string(song.structure.lead));
  const std::vector<int> counts = notes_by_part(song);
  print_json_list("parts", song.parts, [&](const rb::Part& part) {
    const auto id = &part - song.parts.data();
    fmt::print(R"({{"id": {}, "name": {}, "role": "{}", "channel": {}, "notes": {}}})", id,
               json_string(part.name), role_of(part), part.channel ? std::to_string(*part.channel) : "null",
               counts[id]);
  });
  print_json_list("sections", song.structure.sections, [](const rb::Section& section) {
    fmt::print(R"({{"start": {:.6f}, "end": {:.6f}, "kind": {}, "energy": {}}})", to_seconds(section.start),
               to_seconds(section.end), section.kind, section.energy);
  });
  const auto print_time = [](SongTime time) { fmt::print("{:.6f}", to_seconds(time)); };
  print_json_list("bars", song.bars, print_time);
  print_json_list("beats", song.beats, print_time);
  if (with_notes) {
    print_json_list("notes", song.notes, [](const rb::Note& note) {
      fmt::print(R"({{"part": {}, "start": {:.6f}, "length": {:.6f}, "key": {}, "velocity": {}}})", note.part,
                 to_seconds(note.start), to_seconds(note.length), note.key, note.velocity);
    });
  }
  fmt::print("}}\n");
}

void print_song(const rb::Song& song, bool with_notes) {
  fmt::print("{}\n{}, {}:{:02}; bars {}, sections {}, notes {}\n\n", song.title, song.format,
             song.length / 1min, song.length / 1s % 60, song.bars.size(), song.structure.sections.size(),
             song.notes.size());
  fmt::print("part  role     channel    notes  name\n");
  const std::vector<int> counts = notes_by_part(song);
  for (std::size_t id = 0; id < song.parts.size(); ++id) {
    const rb::Part& part = song.parts[id];
    fmt::print("{:4}  {:8} {:>7} {:8}  {}\n", id, role_of(part),
               part.channel ? std::to_string(*part.channel) : "-", counts[id], part.name);
  }
  if (!with_notes) return;
  fmt::print("\n    start   length  part  key  velocity\n");
  for (const rb::Note& note : song.notes) {
    fmt::print("{:9.3f} {:8.3f} {:5} {:4} {:9}\n", to_seconds(note.start), to_seconds(note.length), note.part,
               note.key, note.velocity);
  }
}

}  // namespace

int info_command(const Request& request) {
  (request.json ? print_song_json : print_song)(open_song(request), request.notes);
  return 0;
}

int chart_command(const Request& request) {
  if (!request.output.empty() && extension_of(request.output) != ".png") {
    throw UsageError(request.output, "a chart's picture must end in .png");
  }
  protect_input(request.input, request.output);
  const rb::Song song = open_song(request);
  const Chart chart = outline_for(song, request).chart;
  if (!request.output.empty()) {
    const InterruptGuard guard(request.output);
    rb::write_file(request.output, rb::encode_png(draw_chart(song, chart)));
  }
  if (request.json) {
    fmt::print(R"({{"difficulty": "{}")", request.difficulty);
    print_json_list("targets", chart.targets, [](const Target& target) {
      fmt::print(R"({{"time": {:.6f}, "length": {:.6f}, "part": {}, "key": {}, "lane": {}}})",
                 to_seconds(target.time), to_seconds(target.length), target.part, target.key, target.lane);
    });
    fmt::print("}}\n");
  } else if (request.output.empty()) {
    fmt::print("{}: {} targets on {}\n\n     time   length  part  key  lane\n", song.title,
               chart.targets.size(), request.difficulty);
    for (const Target& target : chart.targets) {
      std::string lanes(lane_count, '.');
      lanes[target.lane] = 'o';
      fmt::print("{:9.3f} {:8.3f} {:5} {:4}  {}\n", to_seconds(target.time), to_seconds(target.length),
                 target.part, target.key, lanes);
    }
  }
  return 0;
}

}  // namespace game
