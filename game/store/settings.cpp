#include "store/settings.hpp"

#include <fmt/format.h>
#include <toml++/toml.h>

#include <algorithm>
#include <sstream>

#include "store/bindings.hpp"
#include "store/folders.hpp"

namespace game {
namespace {

namespace fs = std::filesystem;

constexpr int format_version = 1;
constexpr std::size_t max_settings_bytes = std::size_t{1} << 20;

// Each returns what the value should have been, or nothing if it is taken.
std::string take(const toml::node& node, const SettingField& field, int& into) {
  const std::optional<int> value = node.is_number() ? node.value<int>() : std::nullopt;
  if (!value || *value < field.lowest || *value > field.highest) {
    return fmt::format("a whole number from {} to {}", field.lowest, field.highest);
  }
  into = *value;
  return {};
}

std::string take(const toml::node& node, const SettingField& /*field*/, bool& into) {
  into = node.value_or(into);
  return node.is_boolean() ? "" : "true or false";
}

std::string take(const toml::node& node, const SettingField& field, std::string& into) {
  if (!node.is_string()) return "text in quotes";
  into = node.value_or("");
  if (field.choices.empty() || std::ranges::count(field.choices, into) > 0) return {};
  return fmt::format("one of {}", fmt::join(field.choices, ", "));
}

// These return the mistake, or nothing.
std::string take_bindings(const toml::node& node, const Mode& mode, Device device, Settings& settings) {
  const std::string name = bindings_name(mode, device);
  if (!node.is_table() || !node.as_table()->is_inline())
    return fmt::format("write this as {} = {{ {} = \"...\" }}", name, mode.actions.front().name);
  for (const auto& entry : *node.as_table()) {
    const std::string_view action = entry.first.str();
    if (std::ranges::count(mode.actions, action, &Action::name) == 0)
      return fmt::format("{} has no action '{}'", mode.name, action);
    const std::string_view key_name = entry.second.value_or(std::string_view("?"));
    const std::optional<rb::Key> key = key_name.empty() ? rb::Key::none : rb::key_named(key_name);
    if (!key) return fmt::format("{} must be the name of a key, such as \"Space\" or \"Pad A\"", action);
    settings.bindings[name].emplace(action, *key);
  }
  ChosenKeys taken;
  for (const Action& action : mode.actions) {
    const rb::Key key = key_for(mode, action, device, settings);
    if (const std::string objection = objection_to(key, device, taken); !objection.empty())
      return fmt::format("{} {}", rb::name_of(key), objection);
    taken.emplace(action.name, key);
  }
  return {};
}

std::string take_setting(std::string_view name, const toml::node& node, std::span<const Mode* const> modes,
                         Settings& settings) {
  std::vector<std::string_view> mode_names;
  for (const Mode* mode : modes) {
    mode_names.push_back(mode->name);
    for (const Device device : {Device::keyboard, Device::pad}) {
      if (name == bindings_name(*mode, device)) return take_bindings(node, *mode, device, settings);
    }
  }
  const auto known = std::ranges::find(setting_fields(), name, &SettingField::name);
  if (known == setting_fields().end()) return fmt::format("there is no setting '{}'", name);
  SettingField field = *known;
  if (name == "mode") field.choices = mode_names;
  const std::string wanted =
      std::visit([&](auto member) { return take(node, field, settings.*member); }, field.member);
  return wanted.empty() ? "" : fmt::format("{} must be {}", name, wanted);
}

rb::Error mistake(const fs::path& path, const toml::source_region& where, std::string_view cause) {
  return {path.string(), fmt::format("line {}: {}", where.begin.line, cause)};
}

Settings parse(std::string_view text, const SettingsFile& file, const OnMistake& on_mistake = nullptr) {
  toml::table table;
  try {
    table = toml::parse(text);
  } catch (const toml::parse_error& error) {
    throw mistake(file.path, error.source(), error.description());
  }
  if (table["version"].value_or(format_version) > format_version)
    throw rb::Error(file.path.string(), "these settings are from a newer Rasterbeat");
  Settings settings;
  for (const auto& entry : table) {
    if (entry.first == "version") continue;
    Settings changed = settings;
    const std::string cause = take_setting(entry.first.str(), entry.second, file.modes, changed);
    if (cause.empty()) {
      settings = std::move(changed);
    } else if (on_mistake) {
      on_mistake(mistake(file.path, entry.second.source(), cause + "; going on without it").what());
    } else {
      throw mistake(file.path, entry.second.source(), cause);
    }
  }
  return settings;
}

std::string written(const auto& value) {
  std::ostringstream text;
  text << toml::toml_formatter(toml::value(value), toml::format_flags::allow_unicode_strings);
  return text.str();
}

std::string written(const ChosenKeys& keys) {
  std::vector<std::string> pairs;
  for (const auto& [action, key] : keys) pairs.push_back(action + " = " + written(std::string(name_of(key))));
  return fmt::format("{{ {} }}", fmt::join(pairs, ", "));
}

std::string written(const Settings& settings, const SettingField& field) {
  return std::visit([&](auto member) { return written(settings.*member); }, field.member);
}

std::string new_file() {
  std::string text = fmt::format("version = {}\n", format_version);
  for (const SettingField& field : setting_fields())
    text += fmt::format("\n# {}\n{} = {}\n", field.help, field.name, written({}, field));
  return text + "\n";
}

// The parser counts lines and characters from 1, after any byte order mark.
std::size_t offset_of(std::string_view text, toml::source_position position) {
  std::size_t at = text.starts_with("\xEF\xBB\xBF") ? 3 : 0;
  for (; position.line > 1; --position.line) at = text.find('\n', at) + 1;
  for (; position.column > 1 && at < text.size(); --position.column) {
    do ++at;
    while (at < text.size() && (text[at] & 0xC0) == 0x80);
  }
  return at;
}

void set(std::string& text, std::string_view name, std::string_view value) {
  const toml::table table = toml::parse(text);
  if (const toml::node* old = table.get(name)) {
    const std::size_t start = offset_of(text, old->source().begin);
    text.replace(start, offset_of(text, old->source().end) - start, value);
  } else {
    text += fmt::format("{}{} = {}\n", text.ends_with('\n') ? "" : "\n", name, value);
  }
}

std::string text_of(const fs::path& path) {
  const auto bytes = read_stored(path, max_settings_bytes);
  return bytes ? std::string(rb::as_text(*bytes)) : "";
}

}  // namespace

fs::path SettingsFile::usual_path() { return config_folder() / "settings.toml"; }

Settings SettingsFile::load(const OnMistake& on_mistake) const {
  try {
    return parse(text_of(path), *this, on_mistake);
  } catch (const rb::Error& error) {
    if (!on_mistake) throw;
    on_mistake(fmt::format("{}; going on with the default settings", error.what()));
    return {};
  }
}

void SettingsFile::save(const Settings& before, const Settings& after) const {
  std::string text = text_of(path);
  parse(text, *this);
  if (text.empty()) text = new_file();
  for (const SettingField& field : setting_fields()) {
    if (written(before, field) != written(after, field)) set(text, field.name, written(after, field));
  }
  for (const auto& [name, keys] : after.bindings) {
    const auto old = before.bindings.find(name);
    if (old == before.bindings.end() || old->second != keys) set(text, name, written(keys));
  }
  parse(text, *this);  // A path that is not UTF-8 has no place in TOML.
  write_stored(path, rb::as_bytes(text));
}

}  // namespace game
