#pragma once

#include <gtest/gtest.h>

#include <thread>

#include "menu/app.hpp"
#include "support/files.hpp"
#include "support/folder.hpp"
#include "support/host.hpp"

namespace game {

/// One run of the game, in the smallest window.
struct Visit {
  using Kind = rb::HostEvent::Kind;

  App app;
  test::Host host{app};

  explicit Visit(AppOptions options = {}) : app(std::move(options)) {
    app.open_menu();
    resize({320, 240});
    wait_for_scan();
  }

  std::string caption() const { return host.picture ? std::string(host.picture->caption) : "ended"; }

  void wait(rb::HostTime time) {
    host.run_until(host.now + time);
    host.sound.clear();
  }

  void send(rb::HostEvent event) {
    event.time = host.now;
    host.events.push_back(std::move(event));
    wait(test::Host::frame);
  }

  void resize(rb::Size size) { send({.kind = Kind::resize, .size = size}); }
  void type(std::string text) { send({.kind = Kind::text, .text = std::move(text)}); }
  void click(rb::Point at) { send({.key = rb::Key::mouse_left, .pointer = at}); }

  void press(std::initializer_list<rb::Key> keys) {
    for (const rb::Key key : keys) {
      host.tap(key, host.now);
      wait(test::Host::frame);
    }
  }

  void wait_for_scan() {
    while (app.lobby().library.progress().busy) {
      std::this_thread::yield();
      wait(test::Host::frame);
    }
    wait(test::Host::frame);
  }

  void drop(const std::filesystem::path& path) {
    send({.kind = Kind::drop, .text = path.string()});
    wait_for_scan();
  }

  void play_out() {
    while (caption().starts_with("Playing")) wait(100ms);
    wait(1s);
  }
};

/// A home with nothing stored in it but an empty settings file.
class Menus : public testing::Test {
 protected:
  Menus() {
    setenv("RASTERBEAT_ASSETS", test::project_path("assets").c_str(), 1);
    setenv("XDG_CONFIG_HOME", home_.path.c_str(), 1);
    setenv("XDG_DATA_HOME", home_.path.c_str(), 1);
    write_stored(settings_, {});
  }

  test::ScratchFolder home_;
  const std::filesystem::path settings_ = home_.path / "rasterbeat" / "settings.toml";
};

}  // namespace game
