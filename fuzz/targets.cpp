// One libFuzzer program for every reader. FUZZ_TARGET names the reader, and FUZZ_FOLDER holds its files.
// A refusal is an rb::Error. Anything else that is thrown, and any broken promise, is a finding.

#include <cstdio>
#include <cstdlib>
#include <fstream>

#include "chart/checker.hpp"
#include "modes/modes.hpp"
#include "rasterbeat/audio/player.hpp"
#include "rasterbeat/io/file.hpp"
#include "rasterbeat/io/image.hpp"
#include "rasterbeat/world/load_tilemap.hpp"
#include "seeds.hpp"
#include "shell/stage.hpp"

namespace fuzz {
namespace {

using namespace game;
namespace fs = std::filesystem;

constexpr rb::Size frame_size{160, 120};
constexpr SongTime time_played = 8s, longest_played = 1min;
constexpr std::size_t few_targets = 30;
constexpr int filmed_percent = 8;  // Loading a mode's art takes as long as many whole inputs.

void require(bool holds, std::string_view promise) {
  if (holds) return;
  std::fprintf(stderr, "broken: %.*s\n", static_cast<int>(promise.size()), promise.data());
  std::abort();
}

const char* variable(const char* name) {
  const char* value = std::getenv(name);
  require(value != nullptr, "`./run fuzz` sets FUZZ_TARGET and FUZZ_FOLDER");
  return value;
}

// For the readers that take a path. rb::write_file would wait for the disk.
std::string saved_as(std::string_view name, rb::Bytes bytes) {
  std::string path = (scratch_folder() / name).string();
  std::ofstream(path, std::ios::binary) << rb::as_text(bytes);
  return path;
}

// Plays the first seconds, and now and then all of a short level.
void play(Playthrough& game, const rb::Song& song, rb::Random& random) {
  constexpr int frames = 5;
  const SongTime start = game.now(), length = game.outline().end() - start;
  const SongTime played = length < longest_played && random.percent(25) ? length + 1s : time_played;
  const StageOptions options{frame_size, static_cast<rb::Display>(random.below(rb::display_names.size()))};
  Frame frame(options);
  std::optional<Stage> stage;
  if (random.percent(filmed_percent)) stage.emplace(song, game, options);
  for (int i = 1; i <= frames; ++i) {
    game.advance_to(start + played * i / frames);
    if (stage) stage->draw(frame.pen(), game.now());
  }
}

void listen(const rb::Song& song, rb::Random& random) {
  const auto player =
      rb::make_player(song, {.from = std::min(song.length, SongTime(1ms * random.below(8000))),
                             .speed_percent = random.between(50, 150),
                             .loop = true});
  rb::GroupGains gains{1};
  std::array<float, 8192> stereo{};
  player->render(stereo, gains, gains);
}

// Whether the chart has half of the tune's notes that the table could ever let it have.
bool has_its_fill_of_tune(const rb::Song& song, const Chart& chart) {
  const Limits limits = limits_of(chart.difficulty);
  std::vector<SongTime> most;
  std::size_t taken = 0;
  for (const int index : song.structure.tune.notes) {
    const SongTime time = song.notes[index].start;
    taken += std::ranges::binary_search(chart.targets, time, {}, &Target::time);
    const auto in_burst = most.end() - std::ranges::lower_bound(most, time - burst_span);
    if (most.empty() || (time >= most.back() + limits.least_gap && in_burst < limits.most_in_burst))
      most.push_back(time);
  }
  return 2 * taken >= most.size();
}

void try_song(rb::Bytes bytes, rb::Random& random) {
  const rb::Song song = rb::read_song(bytes, random.percent(20) ? "a.tkm" : "a");
  require(std::ranges::is_sorted(song.notes, {}, &rb::Note::start), "notes are in order");
  if (song.format != "midi") listen(song, random);
  const Chart chart = make_chart(song, static_cast<Difficulty>(random.below(difficulty_names.size())));
  for (const std::string& fault : check_chart(song, chart).faults) {
    // These are the collisions of docs/charts.md.
    const bool may_give_way = fault.starts_with("rule 4") || fault.starts_with("rule 5") ||
                              (fault.starts_with("rule 2: only") &&
                               (chart.targets.size() < few_targets || has_its_fill_of_tune(song, chart)));
    require(may_give_way, fault);
  }
  const Mode& mode = *all_modes()[random.below(static_cast<int>(all_modes().size()))];
  Playthrough game(mode, make_outline(song, chart), BotKind::perfect);
  play(game, song, random);
  require(game.judge().tally().missed == 0 && !game.failed(), "the perfect bot misses nothing");
}

// With its last bytes made a true checksum, which no search would find.
std::vector<std::uint8_t> sealed(rb::Bytes bytes, std::size_t checksum_bytes) {
  std::vector<std::uint8_t> file(bytes.begin(), bytes.end() - std::min(checksum_bytes, bytes.size()));
  const std::uint64_t checksum = rb::hash_bytes(file);
  for (std::size_t i = 0; i < checksum_bytes; ++i) file.push_back(checksum >> 8 * i & 0xFF);
  return file;
}

void try_replay(rb::Bytes bytes, rb::Random& random) {
  if (rb::as_text(bytes).starts_with("RBFRAMES"))
    return run_app({"--replay", saved_as("a.tape", sealed(bytes, 4)).c_str()});
  const Replay replay = decode_replay(sealed(bytes, 8), "a.rbr");
  if (!replay.outline.is_map()) expect_song(replay, short_song(), "a.mid");
  tune_notes(short_song(), replay.outline.chart);
  Playthrough game(mode_named(replay.mode), replay);
  play(game, short_song(), random);
}

void try_map(const Mode& mode, const std::string& path, rb::Random& random) {
  const Outline outline{.map = mode.maps.read(path)};
  mode.maps.faults(outline.map);
  Playthrough game(mode, outline, random.percent(50) ? BotKind::perfect : BotKind::random);
  play(game, short_song(), random);
}

void try_tiled(rb::Bytes bytes, rb::Random& random) {
  const std::string path = saved_as(rb::as_text(bytes).starts_with('{') ? "a.tmj" : "a.tmx", bytes);
  if (random.percent(50)) return try_map(mode_named("raid"), path, random);
  rb::Surface frame(frame_size);
  rb::draw_tilemap(frame, rb::load_tilemap(path), {random.between(-99, 99), random.between(-99, 99)}, 1s);
}

// A few bytes of BMP can ask for the largest image that is allowed, which is slow and tells nothing new.
bool is_vast_bmp(rb::Bytes bytes) {
  constexpr int size_offset = 18, most_pixels = 1 << 18;
  rb::ByteReader reader(bytes, "an image");
  if (!reader.next_is("BM")) return false;
  reader.take(size_offset);
  const auto side = [&] {
    return std::abs(std::int64_t{static_cast<std::int32_t>(reader.little_endian(4))});
  };
  const std::int64_t width = side(), height = side();
  return std::max(width, height) <= rb::max_image_side && width * height > most_pixels;
}

void try_course(rb::Bytes bytes, rb::Random& random) {
  if (!is_vast_bmp(bytes)) try_map(mode_named("bounce"), saved_as("a.png", bytes), random);
}

// The first line names the glyphs, and the rest is their image.
void try_font(rb::Bytes bytes, rb::Random& random) {
  const std::string_view characters = rb::as_text(bytes).substr(0, rb::as_text(bytes).find('\n'));
  const rb::Bytes image = bytes.subspan(std::min(characters.size() + 1, bytes.size()));
  if (is_vast_bmp(image)) return;
  const rb::Sprite sheet = rb::decode_image(image, "a.bmp");
  const auto cut = random.percent(50) ? rb::Font::from_markers : rb::Font::from_columns;
  const rb::Font font = cut(sheet.pixels(), characters, random.below(8));
  const rb::TextStyle style{.font = &font, .scale = random.between(1, 3), .outline = 0};
  rb::Surface frame(frame_size);
  for (const std::string_view text : {characters, std::string_view("! \"#\n\xFF$")}) {
    rb::draw_text(frame, text, {random.between(-9, 150), random.between(-9, 110)}, style);
    const std::string_view fitted = rb::fit_text(text, frame_size.width, style);
    require(rb::measure_text(fitted, style).width <= frame_size.width, "fitted text fits");
  }
}

struct Reader {
  std::string_view name;
  void (*try_input)(rb::Bytes, rb::Random&);
  Seeds (*seeds)();
};

const Reader& chosen_reader() {
  static constexpr std::array<Reader, 6> readers{{{"midi", try_song, midi_seeds},
                                                  {"mod", try_song, mod_seeds},
                                                  {"replay", try_replay, replay_seeds},
                                                  {"tiled", try_tiled, tiled_seeds},
                                                  {"font", try_font, font_seeds},
                                                  {"course", try_course, course_seeds}}};
  const auto* reader = std::ranges::find(readers, variable("FUZZ_TARGET"), &Reader::name);
  require(reader != readers.end(), "FUZZ_TARGET names a reader");
  return *reader;
}

}  // namespace

fs::path scratch_folder() { return fs::path(variable("FUZZ_FOLDER")) / "scratch"; }

}  // namespace fuzz

extern "C" int LLVMFuzzerInitialize(int* /*count*/, char*** /*arguments*/) {
  const std::filesystem::path corpus = std::filesystem::path(fuzz::variable("FUZZ_FOLDER")) / "corpus";
  std::filesystem::create_directories(corpus);
  std::filesystem::create_directories(fuzz::scratch_folder());
  fuzz::write_tiled_companions();
  int number = 0;
  for (const auto& seed : fuzz::chosen_reader().seeds())
    rb::write_file(corpus / ("seed-" + std::to_string(++number)), seed);
  return 0;
}

extern "C" int LLVMFuzzerTestOneInput(const std::uint8_t* data, std::size_t size) {
  const rb::Bytes bytes(data, size);
  rb::Random random{rb::hash_bytes(bytes)};  // The input makes every choice, so that a finding repeats.
  try {
    fuzz::chosen_reader().try_input(bytes, random);
  } catch (const rb::Error& refusal) {
    fuzz::require(*refusal.what() != '\0', "a refusal says why");
  }
  return 0;
}
