#include "menu/app.hpp"

#include <utility>

#include "menu/list_view.hpp"
#include "menu/play.hpp"
#include "menu/screens.hpp"
#include "modes/modes.hpp"
#include "rasterbeat/io/file.hpp"

namespace game {
namespace {

using rb::HostEvent;
using rb::Key;
using Kind = HostEvent::Kind;

constexpr rb::HostTime repeat_delay = 400ms, repeat_step = 50ms, double_click = 300ms;
constexpr std::array repeating{Key::up,      Key::down,      Key::left,     Key::right,
                               Key::page_up, Key::page_down, Key::backspace};

}  // namespace

App::App(AppOptions options) : lobby_(std::move(options)) {}

const rb::WindowOptions& App::window() {
  follow_settings(lobby_.activity_title);
  return window_;
}

void App::open_menu() {
  open_title(lobby_);
  if (lobby_.first_start()) open_welcome(lobby_);
  lobby_.library.rescan();
}

void App::return_to_title() {
  if (lobby_.activity) run_activity(std::array{HostEvent{lobby_.now, Kind::quit}});
  lobby_.screens.clear();
  just_listed_ = false;
  open_title(lobby_);
}

void App::watch(const std::string& replay_path) {
  Replay replay = decode_replay(rb::read_file(replay_path, max_replay_bytes), replay_path);
  const Mode& mode = mode_named(replay.mode);
  const SongId song{replay.song_hash, replay.dialect};
  if (!replay.outline.is_map() && std::ranges::count(lobby_.library.songs(), song, &SongCard::id) == 0)
    throw rb::Error(replay_path,
                    fmt::format("its song, {}, is not in your list: add that first", replay.song_path));
  Level level = replay.outline.is_map()
                    ? map_level(mode, replay.outline)
                    : Level{&mode, replay.outline, std::make_shared<rb::Song>(lobby_.library.open(song))};
  if (const std::optional<std::string> difference = verify(replay)) lobby_.notify(*difference);
  return_to_title();
  play(lobby_, {.level = std::move(level), .replay = std::move(replay)});
}

void App::take(const std::string& place) {
  lobby_.attempt([&] {
    if (extension_of(place) == ".rbr") return watch(place);
    const Mode* mode = mode_of_map(place);
    std::optional<Level> map;
    if (mode != nullptr) map = map_level(*mode, map_outline(*mode, place, lobby_.difficulty()));
    if (just_listed_ && !map && !is_soundfont(place)) return lobby_.library.add(place);
    return_to_title();
    if (map) return play(lobby_, {.level = std::move(*map)});
    if (is_soundfont(place)) return lobby_.with_instruments([this, place] { use_soundfont(lobby_, place); });
    lobby_.library.add(place);
    open_songs(lobby_, SongOrder::newest);
    just_listed_ = true;
  });
}

void App::hear(const HostEvent& event) {
  frame_.follow(event);
  if (event.kind == Kind::resize) lobby_.frame_size = frame_for_window(event.size);
  if (event.kind == Kind::notice) lobby_.notices.add(event.text);
  if (event.kind == Kind::drop) take(event.text);
  if (event.kind == Kind::quit) lobby_.screens.clear();
  if (event.presses(Key::f11)) {
    lobby_.settings.full_screen = !lobby_.settings.full_screen;
    if (!lobby_.activity && !lobby_.screens.empty()) lobby_.screens.back()->refresh();
  }
  if (event.kind == Kind::key_down) lobby_.device = rb::is_pad(event.key) ? Device::pad : Device::keyboard;
}

// One new song goes straight to its setup, unless the player has moved on from the list.
void App::follow_library() {
  const Library::News news = lobby_.library.poll();
  for (const std::string& notice : news.notices) lobby_.notify(notice);
  if (lobby_.activity || lobby_.screens.empty()) return;
  if (news.songs_changed || !news.added.empty()) lobby_.screens.back()->refresh();
  if (news.added.size() > 1) lobby_.notices.add(fmt::format("Found {} songs", news.added.size()));
  if (news.added.size() == 1 && lobby_.screens.back()->lists_songs) open_setup(lobby_, news.added.front());
}

std::optional<rb::Picture> App::run_activity(std::span<const HostEvent> events) {
  std::optional<rb::Picture> picture;
  try {
    picture = lobby_.activity->frame(lobby_.now, events);
  } catch (const rb::Error& error) {
    if (lobby_.screens.empty()) throw;
    lobby_.notify(error.what());
  }
  if (picture) return picture;
  lobby_.activity.reset();
  lobby_.backdrop.restart();
  if (!lobby_.screens.empty()) lobby_.screens.back()->refresh();
  return std::nullopt;
}

void App::pass_to_screen(HostEvent event) {
  if (lobby_.activity || lobby_.screens.empty()) return;
  const std::shared_ptr<Screen> screen = lobby_.screens.back();  // It may close itself.
  if (event.presses(Key::mouse_left) && event.time < clicks_from_) return;
  if (!screen->takes_every_key && event.presses(Key::mouse_right)) event.key = Key::escape;
  lobby_.attempt([&] {
    const bool chose = screen->choices.handle(event);
    if (chose || screen->takes_every_key) held_ = Key::none;
    if (!chose) screen->handle(event);
  });
  if (event.presses(Key::mouse_left) && !lobby_.screens.empty() && lobby_.screens.back() != screen)
    clicks_from_ = event.time + double_click;
}

std::optional<rb::Picture> App::run_menu(std::span<const HostEvent> events) {
  for (const HostEvent& event : events) {
    if (event.kind == Kind::key_down) {
      held_ = std::ranges::count(repeating, menu_key(event)) > 0 ? event.key : Key::none;
      next_repeat_ = lobby_.now + repeat_delay;
    }
    if ((event.kind == Kind::key_up && event.key == held_) || event.kind == Kind::focus_lost)
      held_ = Key::none;
    pass_to_screen(event);
  }
  if (held_ != Key::none && lobby_.now >= next_repeat_) {
    next_repeat_ = lobby_.now + repeat_step;
    pass_to_screen({lobby_.now, Kind::key_down, held_});
  }
  if (lobby_.activity) {
    held_ = Key::none;
    if (std::optional<rb::Picture> picture = run_activity({})) return picture;
  }
  if (lobby_.screens.empty()) return std::nullopt;

  const Pen pen = frame_.pen();
  Screen& screen = *lobby_.screens.back();
  lobby_.attempt([this] { lobby_.backdrop.advance(lobby_.now); });
  lobby_.backdrop.draw(pen.frame);
  screen.draw(pen, {0, 0, pen.frame.width,
                    screen.choices.draw(pen, lobby_.device == Device::pad, lobby_.options.keycaps)});
  lobby_.notices.draw(pen, lobby_.now);
  rb::Picture picture = frame_.finish();
  picture.wants_text = screen.wants_text;
  picture.caption = screen.caption;
  return picture;
}

void App::follow_settings(std::string_view title) {
  const Settings& settings = lobby_.settings;
  window_.title.assign(title).append(title.empty() ? "" : " - ").append("Rasterbeat");
  window_.audio_buffer = settings.audio_buffer;
  window_.frame_cap = settings.frame_cap;
  window_.vsync = settings.vsync;
  window_.full_screen = settings.full_screen;
  frame_.set_colour_blind(settings.colour_blind);
}

std::optional<rb::Picture> App::frame(rb::HostTime now, std::span<const HostEvent> events) {
  lobby_.now = now;
  for (const HostEvent& event : events) hear(event);
  just_listed_ = false;
  lobby_.attempt([this] { follow_library(); });
  lobby_.await_instruments();
  lobby_.steered = nullptr;
  std::optional<rb::Picture> picture;
  if (lobby_.activity) picture = run_activity(std::exchange(events, {}));
  if (!picture) picture = run_menu(events);
  // A value that is being run up or down is stored when its key is let go.
  if (held_ == Key::none || !picture) lobby_.save_settings();
  if (!picture) return std::nullopt;

  follow_settings(lobby_.activity ? lobby_.activity_title : picture->caption);
  caption_ = picture->caption;
  if (!lobby_.notices.newest().empty()) caption_.append(". ").append(lobby_.notices.newest());
  picture->caption = caption_;
  picture->window = &window_;
  return picture;
}

}  // namespace game
