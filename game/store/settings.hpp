#pragma once

#include <filesystem>
#include <string>

namespace game {

/// docs/playing.md has each one's meaning and range.
struct Settings {
  int audio_offset_ms = 0;
  int video_offset_ms = 0;
  int look_ahead_ms = 1500;
  int music_volume = 100;
  int effect_volume = 60;
  int hit_volume = 50;
  int audio_buffer = 256;
  int frame_cap = 0;
  bool reduced_motion = false;
  std::string soundfont;

  friend bool operator==(const Settings&, const Settings&) = default;
};

/// Under XDG_CONFIG_HOME.
std::filesystem::path settings_path();

/// The defaults if there is no such file. Throws, naming the line, if it has a mistake or is of a newer
/// format.
Settings load_settings(const std::filesystem::path& path);

/// Throws instead of replacing a file that `load_settings` cannot read.
void save_settings(const std::filesystem::path& path, const Settings& settings);

}  // namespace game
