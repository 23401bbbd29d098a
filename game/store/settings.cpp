#include "store/settings.hpp"

#include <fmt/core.h>
#include <toml++/toml.h>

#include <algorithm>
#include <array>
#include <sstream>
#include <variant>

#include "store/folders.hpp"

namespace game {
namespace {

namespace fs = std::filesystem;

constexpr int format_version = 1;
constexpr std::size_t max_settings_bytes = std::size_t{1} << 20;

struct Field {
  std::string_view name;
  std::variant<int Settings::*, bool Settings::*, std::string Settings::*> member;
  int lowest = 0, highest = 0;
};

constexpr std::array fields{Field{"audio_offset_ms", &Settings::audio_offset_ms, -500, 500},
                            Field{"video_offset_ms", &Settings::video_offset_ms, -500, 500},
                            Field{"look_ahead_ms", &Settings::look_ahead_ms, 600, 3000},
                            Field{"music_volume", &Settings::music_volume, 0, 100},
                            Field{"effect_volume", &Settings::effect_volume, 0, 100},
                            Field{"hit_volume", &Settings::hit_volume, 0, 100},
                            Field{"audio_buffer", &Settings::audio_buffer, 64, 4096},
                            Field{"frame_cap", &Settings::frame_cap, 0, 1000},
                            Field{"reduced_motion", &Settings::reduced_motion},
                            Field{"soundfont", &Settings::soundfont}};

// Returns what the value should have been, or nothing if it is taken.
std::string take(const toml::node& node, const Field& field, int& into) {
  const std::optional<int> value = node.is_number() ? node.value<int>() : std::nullopt;
  if (!value || *value < field.lowest || *value > field.highest) {
    return fmt::format("a whole number from {} to {}", field.lowest, field.highest);
  }
  into = *value;
  return {};
}

template <class Value>
std::string take(const toml::node& node, const Field& /*field*/, Value& into) {
  if (!node.is<Value>()) return std::is_same_v<Value, bool> ? "true or false" : "text in quotes";
  into = *node.value<Value>();
  return {};
}

rb::Error mistake(const fs::path& path, const toml::source_region& where, std::string_view cause) {
  return {path.string(), fmt::format("line {}: {}", where.begin.line, cause)};
}

toml::table parse(const fs::path& path) {
  const auto bytes = read_stored(path, max_settings_bytes);
  try {
    return bytes ? toml::parse(rb::as_text(*bytes)) : toml::table();
  } catch (const toml::parse_error& error) {
    throw mistake(path, error.source(), error.description());
  }
}

}  // namespace

fs::path settings_path() { return config_folder() / "settings.toml"; }

Settings load_settings(const fs::path& path) {
  Settings settings;
  const toml::table table = parse(path);
  if (table["version"].value_or(format_version) > format_version) {
    throw rb::Error(path.string(), "these settings are from a newer Rasterbeat");
  }
  for (const auto& entry : table) {
    const std::string_view name = entry.first.str();
    const toml::node& node = entry.second;
    if (name == "version") continue;
    const auto* field = std::ranges::find(fields, name, &Field::name);
    if (field == fields.end())
      throw mistake(path, node.source(), fmt::format("there is no setting '{}'", name));
    const std::string wanted =
        std::visit([&](auto member) { return take(node, *field, settings.*member); }, field->member);
    if (!wanted.empty()) throw mistake(path, node.source(), fmt::format("{} must be {}", name, wanted));
  }
  return settings;
}

void save_settings(const fs::path& path, const Settings& settings) {
  load_settings(path);
  toml::table table{{"version", format_version}};
  for (const Field& field : fields) {
    std::visit([&](auto member) { table.insert(field.name, settings.*member); }, field.member);
  }
  std::ostringstream text;
  text << table << '\n';
  write_stored(path, rb::as_bytes(text.str()));
}

}  // namespace game
