#include "menu/lobby.hpp"

#include <utility>

#include "modes/modes.hpp"

namespace game {
namespace {

constexpr std::string_view loading_instruments = "Loading the instruments…";

}  // namespace

Lobby::Lobby(AppOptions its_options)
    : options(std::move(its_options)), library(options.data), file_{all_modes(), options.settings} {
  settings = file_.load([this](std::string_view mistake) { notify(mistake); });
  if (options.override_settings) options.override_settings(settings);
  saved_ = settings;
}

void Lobby::open(std::shared_ptr<Screen> screen) {
  screen->refresh();
  screens.push_back(std::move(screen));
}

void Lobby::back() {
  screens.pop_back();
  if (!screens.empty()) screens.back()->refresh();
}

void Lobby::notify(std::string_view text) {
  notices.add(text);
  if (options.on_notice) options.on_notice(text);
}

void Lobby::sound(std::string_view name) {
  speakers.mixer.play_effect(speakers.sound(name), share(settings.effect_volume));
}

bool Lobby::attempt(const std::function<void()>& work) {
  try {
    work();
    return true;
  } catch (const rb::Error& error) {
    notify(error.what());
    return false;
  }
}

void Lobby::with_instruments(std::function<void()> work) {
  notices.withdraw(loading_instruments);
  if (!options.has_instruments || options.has_instruments(true)) return work();
  if (notices.newest().empty()) notices.add(loading_instruments);
  awaiting_ = std::move(work);
  awaiting_depth_ = screens.size();
}

void Lobby::await_instruments() {
  std::function<void()> work = std::exchange(awaiting_, nullptr);
  if (!work || activity || screens.size() != awaiting_depth_) return;
  attempt([&] { with_instruments(std::move(work)); });
}

bool Lobby::can_preview_midi() {
  if (options.has_instruments) return options.has_instruments(false);
  return !options.has_threads || speakers.mixer.prepare_soundfont(settings.soundfont);
}

void Lobby::save_settings(bool always) {
  if (settings == saved_ && !always) return;
  try {
    file_.save(saved_, settings);
    settings_unsaved = false;
  } catch (const rb::Error& error) {
    settings_unsaved = true;
    notify(fmt::format("The settings are not saved. {}", error.what()));
  }
  saved_ = settings;
}

bool Lobby::first_start() const {
  std::error_code unreachable;
  return !std::filesystem::exists(file_.path, unreachable);
}

const Mode& Lobby::mode() const { return mode_named(settings.mode); }

Difficulty Lobby::difficulty() const { return named<Difficulty>(difficulty_names, settings.difficulty); }

StageOptions Lobby::stage(rb::Display usual) const {
  return {options.size.value_or(frame_size),
          display_for(settings, usual),
          settings,
          device,
          !options.size,
          options.typesetter,
          options.keycaps};
}

}  // namespace game
