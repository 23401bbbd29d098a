#pragma once

#include <algorithm>
#include <string>
#include <vector>

#include "rasterbeat/runtime/program.hpp"

namespace test {

/// A host with no window, whose frames come every 20 ms and whose sound is kept.
struct Host {
  static constexpr std::chrono::milliseconds frame{20};

  rb::Program& program;
  rb::HostTime now{};
  std::vector<rb::HostEvent> events;
  std::vector<std::int16_t> sound;
  std::optional<rb::Picture> picture;
  bool running = true;

  void tap(rb::Key key, rb::HostTime time) {
    events.push_back({time, rb::HostEvent::Kind::key_down, key});
    events.push_back({time, rb::HostEvent::Kind::key_up, key});
  }

  void run_until(rb::HostTime end) {
    constexpr std::size_t block = 2 * rb::SongTime(frame).count();
    for (; now < end && running; now += frame) {
      const auto later = std::ranges::upper_bound(events, now, {}, &rb::HostEvent::time);
      picture = program.frame(now, {events.begin(), later});
      running = picture.has_value();
      events.erase(events.begin(), later);
      sound.resize(sound.size() + block);
      program.mix(std::span(sound).last(block), now);
    }
  }
};

}  // namespace test
