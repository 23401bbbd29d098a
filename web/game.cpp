// The game's entry in a browser.
#include <emscripten/val.h>

#include "menu/app.hpp"
#include "rasterbeat/host/window.hpp"
#include "touch_layout.hpp"

namespace game {
namespace {

using emscripten::val;

// The page's thread mixes between its frames, so it needs longer than a thread of its own would.
constexpr int audio_buffer = 2048;

val host() { return val::module_property("host"); }

rb::Surface typeset(const TextBox& box) {
  const val image = host().call<val>("typeset", std::string(box.text), box.line_height, box.width, box.lines);
  const auto rgba = emscripten::convertJSArrayToNumberVector<std::uint8_t>(image["data"]);
  rb::Surface mask({image["width"].as<int>(), image["height"].as<int>()});
  const rb::SurfaceView pixels = mask;
  for (int y = 0; y < pixels.height; ++y) {
    for (int x = 0; x < pixels.width; ++x)
      pixels.at(x, y) = rb::rgb(0x010101 * rgba[4 * (y * pixels.width + x) + 3]);
  }
  return mask;
}

AppOptions browser_options() {
  AppOptions options{.can_quit = false, .typesetter = typeset};
  options.keycaps = rb::keycap_of;
  options.override_settings = [](Settings& settings) {
    if (settings.audio_buffer == Settings{}.audio_buffer) settings.audio_buffer = audio_buffer;
    settings.soundfont.clear();  // A dropped one lasts for one visit.
  };
  options.pick_files = [] { host().call<void>("pickFile"); };
  options.export_replay = [](const std::string& name, rb::Bytes replay) {
    host().call<void>("saveFile", name, emscripten::typed_memory_view(replay.size(), replay.data()));
  };
  options.has_instruments = [](bool fetch) {
    const val answer = host().call<val>("instruments", fetch);
    if (answer.isString()) throw rb::Error(answer.as<std::string>());
    return answer.as<bool>();
  };
  return options;
}

void show_buttons(const TouchLayout& layout) {
  val buttons = val::array();
  for (const TouchButton& button : layout.buttons) {
    val shown = val::object();
    shown.set("name", std::string(button.name));
    shown.set("label", button.label);
    shown.set("key", std::string(rb::name_of(button.key)));
    buttons.call<void>("push", shown);
  }
  host().call<void>("showButtons", std::string(layout.rows), buttons, layout.spare);
}

// The game, with the touch buttons that suit each moment.
class BrowserGame final : public rb::Program {
 public:
  BrowserGame() {
    app_.open_menu();
    show_buttons(menu_layout());
  }

  std::optional<rb::Picture> frame(rb::HostTime now, std::span<const rb::HostEvent> events) override {
    const std::optional<rb::Picture> picture = app_.frame(now, events);
    const Playthrough* game = app_.lobby().steered;
    if (std::exchange(steered_, game) != game)
      show_buttons(game != nullptr ? layout_for(*game, app_.lobby().settings) : menu_layout());
    return picture;
  }

  void mix(std::span<std::int16_t> stereo, rb::HostTime heard) noexcept override { app_.mix(stereo, heard); }

 private:
  App app_{browser_options()};
  const Playthrough* steered_ = nullptr;
};

}  // namespace
}  // namespace game

int main() {
  game::BrowserGame game;
  rb::run_in_window(game);
}
