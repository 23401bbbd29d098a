#pragma once

#include <cstdint>
#include <string>
#include <string_view>

#include "rasterbeat/io/interrupt.hpp"

namespace game {

/// A progress bar on standard error, if that is a terminal.
class Progress {
 public:
  Progress(std::string_view label, std::int64_t total);
  Progress(const Progress&) = delete;
  Progress& operator=(const Progress&) = delete;
  ~Progress() { clear(); }

  void show(std::int64_t done);

  /// Makes room for other output, until the next `show`.
  void clear();

 private:
  std::string_view label_;
  std::int64_t total_;
  bool terminal_;
  int shown_percent_ = -1;
};

/// Its message starts as all the game's do.
struct InterruptGuard : rb::InterruptGuard {
  explicit InterruptGuard(const std::string& output) : rb::InterruptGuard("rasterbeat: " + output) {}
};

}  // namespace game
