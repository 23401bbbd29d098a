#include "menu/page.hpp"
#include "menu/screens.hpp"
#include "rasterbeat/core/text.hpp"
#include "rasterbeat/io/assets.hpp"
#include "rasterbeat/io/file.hpp"
#include "shell/calibrator.hpp"

namespace game {
namespace {

namespace fs = std::filesystem;

void bind(Lobby& lobby, const SettingField& field, int& value, Row& row) {
  row.value = &value == &lobby.settings.frame_cap && value == 0 ? "The display's"
                                                                : fmt::format("{}{}", value, field.unit);
  row.adjust = [&lobby, &field, &value](int step) {
    const int next = field.step != 0 ? value + step * field.step : step > 0 ? value * 2 : value / 2;
    value = std::clamp(next, field.lowest, field.highest);
    if (&value == &lobby.settings.hit_volume)
      lobby.speakers.mixer.play_effect(lobby.speakers.sound("perfect"), share(value));
  };
}

void bind(Lobby& /*lobby*/, const SettingField& /*field*/, bool& value, Row& row) {
  row.value = value ? "On" : "Off";
  row.adjust = [&value](int /*step*/) { value = !value; };
}

// In the order of the setting's choices.
constexpr std::array display_labels{"The mode's own", "Full colour",     "512 colours",
                                    "16 colours",     "Black and white", "Amstrad CPC"};

// The text settings that the page shows are the display, which has choices, and the SoundFont.
void bind(Lobby& lobby, const SettingField& field, std::string& value, Row& row) {
  if (!field.choices.empty()) {
    row.value = display_labels[named<int>(field.choices, value)];
    row.adjust = [&field, &value](int step) { cycle(value, field.choices, step); };
    return;
  }
  row.value = value.empty() ? "The usual" : rb::printable(fs::path(value).filename().string());
  row.choose = [&lobby] {
    if (lobby.options.pick_files) return lobby.options.pick_files();
    open_browser(lobby, {"SoundFont", is_soundfont, false,
                         [&lobby](const fs::path& path) { use_soundfont(lobby, path); }});
  };
  if (value.empty()) return;
  row.help += " An arrow goes back to the usual one.";
  row.adjust = [&value](int /*step*/) { value.clear(); };
}

std::vector<Row> setting_rows(Lobby& lobby) {
  std::vector<Row> rows{
      {"Calibrate…", "", "Measures how much your sound and picture lag.",
       [&lobby] { start_calibration(lobby); }},
      {"Controls…", "", "Choose your own keys and buttons.", [&lobby] { open_controls(lobby); }}};
  for (const SettingField& field : setting_fields()) {
    if (field.label.empty()) continue;
    rows.push_back({.label = std::string(field.label), .help = std::string(field.help) + "."});
    std::visit([&](auto member) { bind(lobby, field, lobby.settings.*member, rows.back()); }, field.member);
  }
  return rows;
}

}  // namespace

void open_settings(Lobby& lobby) {
  lobby.open(std::make_shared<Page>(lobby, "Settings", [&lobby] { return setting_rows(lobby); }));
}

void start_calibration(Lobby& lobby, std::function<void()> on_done) {
  const auto keep = [&lobby, on_done = std::move(on_done)](const Settings& measured) {
    lobby.settings.audio_offset_ms = measured.audio_offset_ms;
    lobby.settings.video_offset_ms = measured.video_offset_ms;
    lobby.activity_title = "Calibrated";
    on_done();
  };
  StageOptions stage = lobby.stage();
  stage.display = rb::Display::rgb565;
  lobby.activity = std::make_unique<Calibrator>(lobby.speakers, stage, keep);
  lobby.activity_title = "Calibration";
}

bool is_soundfont(const fs::path& path) {
  return extension_of(path) == ".sf2" || extension_of(path) == ".sf3";
}

void use_soundfont(Lobby& lobby, const fs::path& path) {
  const fs::path sample = rb::asset_path(bundled_midi);
  lobby.speakers.mixer.play(rb::read_song(rb::read_file(sample, rb::max_song_bytes), sample.string()),
                            {.soundfont = path.string()});
  lobby.settings.soundfont = path.string();
  lobby.backdrop.restart();
  lobby.notices.add("MIDI songs now use " + path.filename().string());
  if (!lobby.screens.empty()) lobby.screens.back()->refresh();
}

}  // namespace game
