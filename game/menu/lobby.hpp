#pragma once

#include "menu/backdrop.hpp"
#include "menu/notices.hpp"
#include "menu/screen.hpp"
#include "store/folders.hpp"
#include "store/library.hpp"

namespace game {

/// What differs between the desktop, the command line and the browser.
struct AppOptions {
  std::filesystem::path settings = SettingsFile::usual_path(), data = data_folder();
  std::optional<rb::Size> size;  ///< Of a game's frame, if it is not to follow the window.
  bool can_quit = true;
  bool has_threads = false;  ///< So that the menus move on while a SoundFont loads.
  Typesetter typesetter = nullptr;
  Keycaps keycaps = nullptr;

  /// Changes the settings for this run alone.
  std::function<void(Settings&)> override_settings;
  /// Hears each notice that the game itself raises.
  std::function<void(std::string_view)> on_notice;
  /// In place of the folder browser. What is picked comes back as a drop.
  std::function<void()> pick_files;
  /// In place of writing it to the data folder.
  std::function<void(const std::string& name, rb::Bytes replay)> export_replay;
  /// Where MIDI's instruments must be downloaded: whether they have come. `fetch` asks for them, and may
  /// throw.
  std::function<bool(bool fetch)> has_instruments;
};

/// What all screens share.
class Lobby {
 public:
  explicit Lobby(AppOptions its_options);

  void open(std::shared_ptr<Screen> screen);
  void back();

  void notify(std::string_view text);
  void sound(std::string_view name);

  /// Does `work`, and makes a notice of an Error. Returns whether there was none.
  bool attempt(const std::function<void()>& work);

  /// Does `work` as soon as MIDI can sound, unless the player has left the screen or asked for other work.
  void with_instruments(std::function<void()> work);
  /// Call it once a frame.
  void await_instruments();

  /// Stores the settings if they have changed, or with `always` in any case.
  void save_settings(bool always = false);
  bool first_start() const;

  const Mode& mode() const;
  Difficulty difficulty() const;
  StageOptions stage(rb::Display usual = rb::Display::rgb565) const;

  const AppOptions options;
  Settings settings;
  Library library;
  Speakers speakers;
  Backdrop backdrop{speakers, settings, [this] { return can_preview_midi(); }};
  Notices notices;

  rb::HostTime now{};
  rb::Size frame_size = StageOptions{}.size;
  Device device = Device::keyboard;
  bool settings_unsaved = false;  ///< The last attempt to store them failed.

  std::vector<std::shared_ptr<Screen>> screens;
  std::unique_ptr<rb::Program> activity;  ///< Shown in place of the screens until it ends.
  std::string activity_title;             ///< For the window.
  const Playthrough* steered = nullptr;   ///< The game that took the player's keys in the last frame.

 private:
  bool can_preview_midi();

  SettingsFile file_;
  Settings saved_;
  std::function<void()> awaiting_;
  std::size_t awaiting_depth_ = 0;  // Of `screens`.
};

}  // namespace game
