#include "cli/request.hpp"

#include <fmt/core.h>

#include "cli/song_opener.hpp"
#include "cli/system_fonts.hpp"
#include "modes/modes.hpp"
#include "rasterbeat/core/text.hpp"

namespace game {

namespace fs = std::filesystem;

// Unlike fmt::print, it does not throw where the message cannot be written.
void report(std::string_view message) {
  std::fprintf(stderr, "rasterbeat: %s\n", rb::printable(message).c_str());
}

rb::SongOptions song_options(const Request& request) {
  rb::SongOptions options{.arrangement = named<rb::Arrangement>(arrangement_names, request.arrangement)};
  if (!request.dialect.empty()) options.dialect = named<rb::Dialect>(dialect_names, request.dialect);
  return options;
}

rb::Song open_song(const Request& request) {
  rb::Song song = SongOpener().read(request.input, song_options(request));
  for (const std::string& warning : song.warnings) report(request.input + ": " + warning);
  return song;
}

Chart chart_for(const rb::Song& song, const fs::path& path, Difficulty difficulty, const Request& request) {
  try {
    return make_chart(song, difficulty, request.part);
  } catch (const rb::Error& error) {
    throw rb::Error(path.string(), error.what());
  }
}

Outline outline_for(const rb::Song& song, const Request& request) {
  const auto difficulty = named<Difficulty>(difficulty_names, request.difficulty);
  return make_outline(song, chart_for(song, request.input, difficulty, request));
}

void override_settings(const Request& request, Settings& settings) {
  settings.audio_offset_ms = request.audio_offset.value_or(settings.audio_offset_ms);
  settings.video_offset_ms = request.video_offset.value_or(settings.video_offset_ms);
  if (request.look_ahead)
    settings.look_ahead_ms = static_cast<int>(rb::from_seconds(*request.look_ahead) / 1ms);
  if (request.reduced_motion) settings.reduced_motion = true;
  if (!request.soundfont.empty()) settings.soundfont = request.soundfont;
  if (!request.display.empty()) settings.display = request.display;
}

Settings settings_for(const Request& request) {
  Settings settings = SettingsFile{all_modes()}.load(report);
  override_settings(request, settings);
  return settings;
}

void report_unused_size(const Request& request, rb::Display display) {
  if (rb::frame_size(display) && request.size) {
    report(fmt::format("the {} display has a size of its own: --size needs --display rgb565",
                       rb::name_of(display)));
  }
}

StageOptions stage_for(const Request& request, const Settings& settings, rb::Display usual_display) {
  const rb::Display display = display_for(settings, usual_display);
  report_unused_size(request, display);
  return {.size = request.size.value_or(StageOptions{}.size),
          .display = display,
          .settings = settings,
          .typesetter = set_in_system_fonts};
}

void protect_input(const fs::path& input, const fs::path& output) {
  if (std::error_code either_missing;
      fs::equivalent(SongAddress::of(input.string()).file, output, either_missing)) {
    throw rb::Error(output.string(), "this is the input too: choose another name for the output");
  }
}

}  // namespace game
