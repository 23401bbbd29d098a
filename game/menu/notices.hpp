#pragma once

#include <deque>
#include <string>

#include "hud/pen.hpp"
#include "rasterbeat/core/time.hpp"

namespace game {

/// What the player should know, shown low on any screen for as long as it takes to read.
class Notices {
 public:
  void add(std::string_view text);
  void withdraw(std::string_view text) {
    std::erase_if(shown_, [&](const Notice& notice) { return notice.text == text; });
  }
  void draw(const Pen& pen, rb::HostTime now);

  /// Empty if none shows.
  std::string_view newest() const { return shown_.empty() ? std::string_view() : shown_.back().text; }

 private:
  struct Notice {
    std::string text;
    std::optional<rb::HostTime> until;  // Set when it is first seen.
  };

  std::deque<Notice> shown_;
};

}  // namespace game
