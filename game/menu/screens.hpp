#pragma once

#include "menu/lobby.hpp"

// Each puts its screen on top of the others.
namespace game {

void open_title(Lobby& lobby);
void open_welcome(Lobby& lobby);
void open_about(Lobby& lobby);

void open_songs(Lobby& lobby, SongOrder order = SongOrder::title);
void open_sources(Lobby& lobby);
void open_unreadable(Lobby& lobby);

/// Throws if the song can no longer be read.
void open_setup(Lobby& lobby, SongId song);
void open_practice(Lobby& lobby, Level level);
void open_maps(Lobby& lobby, const Mode& mode);

void open_settings(Lobby& lobby);
void open_controls(Lobby& lobby);
void start_calibration(
    Lobby& lobby, std::function<void()> on_done = [] {});

struct Browsing {
  std::string title;
  std::function<bool(const std::filesystem::path&)> shows;  ///< Which files are listed. Without it, all.
  bool takes_folders = false;
  std::function<void(const std::filesystem::path&)> take;
};

void open_browser(Lobby& lobby, Browsing browsing);

bool is_soundfont(const std::filesystem::path& path);

/// Throws, and changes nothing, if it cannot play a MIDI song.
void use_soundfont(Lobby& lobby, const std::filesystem::path& path);

}  // namespace game
