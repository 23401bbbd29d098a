#pragma once

#include <filesystem>
#include <functional>
#include <map>
#include <span>
#include <string>
#include <variant>

#include "rasterbeat/runtime/input.hpp"

namespace game {

struct Mode;

/// By the name of an action.
using ChosenKeys = std::map<std::string, rb::Key, std::less<>>;

/// `setting_fields` has each one's meaning and range.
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
  std::string display = "auto";
  bool full_screen = false;
  bool vsync = true;
  int mouse_sensitivity = 100;
  int field_of_view = 66;
  bool colour_blind = false;
  bool auto_jump = true;
  std::string mode = "ride", difficulty = "normal";
  std::map<std::string, ChosenKeys, std::less<>> bindings;  ///< By `bindings_name`.

  friend bool operator==(const Settings&, const Settings&) = default;
};

/// One setting, as the file and the menu show it.
struct SettingField {
  std::string_view name;
  std::string_view label;  ///< Empty if another menu sets it.
  std::string_view help;
  std::variant<int Settings::*, bool Settings::*, std::string Settings::*> member;
  int lowest = 0, highest = 0;
  int step = 0;  ///< In the menu. 0 doubles and halves.
  std::string_view unit;
  std::span<const std::string_view> choices;  ///< For text. Empty takes any.
};

std::span<const SettingField> setting_fields();

using OnMistake = std::function<void(std::string_view)>;

/// A file of settings that a person may edit too.
struct SettingsFile {
  std::span<const Mode* const> modes;
  std::filesystem::path path = usual_path();

  /// Under XDG_CONFIG_HOME.
  static std::filesystem::path usual_path();

  /// The defaults if there is no file. A mistake, named with its line, or a newer format is thrown, unless
  /// `on_mistake` takes it: then all that can be read is.
  Settings load(const OnMistake& on_mistake = nullptr) const;

  /// Writes only what differs, so that comments, and whatever else has changed the file, stay.
  /// Throws instead of replacing a file that cannot be loaded.
  void save(const Settings& before, const Settings& after) const;
};

}  // namespace game
