#pragma once

#include <filesystem>

#include "rules/playthrough.hpp"
#include "shell/level.hpp"
#include "shell/stage.hpp"

namespace game {

/// A command line, parsed. Names are checked already; each command reads what it has options for.
struct Request {
  std::string input;                ///< The song or replay.
  std::vector<std::string> inputs;  ///< For `check`.
  std::string output, save_replay, song;
  std::vector<std::string> given;  ///< The names of the options that were typed.

  std::string mode = "ride", difficulty = "normal", bot = "perfect", display, dialect, arrangement = "detect",
              soundfont;
  std::optional<int> part, solo, level;
  std::optional<rb::Size> size;
  std::optional<double> at, seconds, look_ahead;
  std::optional<int> audio_offset, video_offset;
  int rate = rb::sample_rate, fps = 60;
  bool json = false, notes = false, autoplay = false, verify = false, reduced_motion = false;
};

/// The options make no sense together. It ends the program with status 2.
struct UsageError : rb::Error {
  using Error::Error;
};

inline constexpr std::array<std::string_view, 2> dialect_names{"protracker", "hss"};

inline constexpr std::array<std::string_view, 3> arrangement_names{"detect", "all", "extended"};

/// Prints a line on standard error.
void report(std::string_view message);

rb::SongOptions song_options(const Request& request);

/// The request's input, whose warnings are reported.
rb::Song open_song(const Request& request);

Chart chart_for(const rb::Song& song, const std::filesystem::path& path, Difficulty difficulty,
                const Request& request);

Outline outline_for(const rb::Song& song, const Request& request);

/// Puts the command line's choices in place of the stored ones.
void override_settings(const Request& request, Settings& settings);

/// The stored settings, with the command line's in their place. A mistake in the file is reported.
Settings settings_for(const Request& request);

void report_unused_size(const Request& request, rb::Display display);

StageOptions stage_for(const Request& request, const Settings& settings, rb::Display usual_display);

/// Throws if writing `output` would destroy `input`.
void protect_input(const std::filesystem::path& input, const std::filesystem::path& output);

}  // namespace game
