#pragma once

#include <SDL.h>
#include <gmock/gmock.h>

#include <atomic>
#include <functional>
#include <vector>

#include "rasterbeat/host/window.hpp"

namespace rb {

/// A program that a test steers from inside its frames, on SDL's drivers that need no display or speaker.
class Script : public Program, public testing::Test {
 protected:
  using Kind = HostEvent::Kind;

  Script() {
    SDL_setenv("SDL_VIDEODRIVER", "dummy", 1);
    SDL_setenv("SDL_AUDIODRIVER", "dummy", 1);
    SDL_setenv("SDL_FRAMEBUFFER_ACCELERATION", "0", 1);
    SDL_setenv("SDL_JOYSTICK_ALLOW_BACKGROUND_EVENTS", "1", 1);
  }

  /// Each step has a frame to itself.
  void then(const std::function<void()>& step) {
    until([step] { return step(), true; });
  }
  void until(std::function<bool()> condition) { steps_.push_back(std::move(condition)); }
  void until_there_is(Kind kind, std::size_t count = 1) {
    until([=, this] { return seen(kind).size() >= count; });
  }
  void until_more_is_mixed() {
    then([this] { mixed = 0; });
    until([this] { return mixed > 4096; });
  }

  void run() {
    run_in_window(*this, options);
    EXPECT_EQ(next_, steps_.size()) << "this step never came true";
  }

  std::vector<HostEvent> seen(Kind kind) const {
    std::vector<HostEvent> found;
    std::ranges::copy_if(events, std::back_inserter(found),
                         [=](const HostEvent& e) { return e.kind == kind; });
    return found;
  }

  static void push(SDL_Event event) { ASSERT_EQ(SDL_PushEvent(&event), 1) << SDL_GetError(); }

  static SDL_Window* window() {
    SDL_Window* found = nullptr;
    for (Uint32 id = 1; found == nullptr && id < 100; ++id) found = SDL_GetWindowFromID(id);
    return found;
  }

  Surface pixels{{40, 30}};
  WindowOptions options{.frame_cap = 250};
  Picture picture{.pixels = pixels, .window = &options};
  std::vector<HostEvent> events;
  std::atomic<std::size_t> mixed = 0, block = 0;  // Frames.

 private:
  std::optional<Picture> frame(HostTime now, std::span<const HostEvent> news) override {
    events.insert(events.end(), news.begin(), news.end());
    if (!started_) {
      started_ = now;
      return picture;
    }
    if (next_ == steps_.size() || now - *started_ > 60s) return std::nullopt;
    if (steps_[next_]()) ++next_;
    return picture;
  }

  void mix(std::span<std::int16_t> stereo, HostTime /*heard*/) noexcept override {
    std::ranges::fill(stereo, 0);
    block = stereo.size() / 2;
    mixed += stereo.size() / 2;
  }

  std::vector<std::function<bool()>> steps_;
  std::size_t next_ = 0;
  std::optional<HostTime> started_;
};

}  // namespace rb
