#pragma once

#include "menu/lobby.hpp"

namespace game {

/// The whole game: its menus, and whatever they start. It ends when neither is left.
class App final : public rb::Program {
 public:
  explicit App(AppOptions options = {});

  /// Opens the title screen, and on a first start the offer of calibration.
  void open_menu();

  /// Takes a song, folder, archive, link, map, replay or SoundFont, as if it were dropped on the window.
  void take(const std::string& place);

  Lobby& lobby() { return lobby_; }
  const rb::WindowOptions& window();

  std::optional<rb::Picture> frame(rb::HostTime now, std::span<const rb::HostEvent> events) override;
  void mix(std::span<std::int16_t> stereo, rb::HostTime heard) noexcept override {
    lobby_.speakers.mixer.render(stereo, heard);
  }

 private:
  void hear(const rb::HostEvent& event);
  void follow_library();
  void return_to_title();
  void watch(const std::string& replay_path);
  std::optional<rb::Picture> run_activity(std::span<const rb::HostEvent> events);
  void pass_to_screen(rb::HostEvent event);
  std::optional<rb::Picture> run_menu(std::span<const rb::HostEvent> events);
  void follow_settings(std::string_view title);

  Lobby lobby_;
  Frame frame_{{.follows_window = true, .typesetter = lobby_.options.typesetter}};
  rb::WindowOptions window_;
  std::string caption_;
  bool just_listed_ = false;      // Of the songs that are dropped together, the first opens the list.
  rb::Key held_ = rb::Key::none;  // The key that repeats.
  rb::HostTime next_repeat_{};
  rb::HostTime
      clicks_from_{};  // The second half of a double click is not meant for the screen that the first opened.
};

}  // namespace game
