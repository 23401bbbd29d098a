#pragma once

#include <csignal>
#include <cstdint>
#include <string_view>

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

/// Holds back Ctrl-C and its like for as long as it lives, so that unfinished files can be removed first.
class InterruptGuard {
 public:
  InterruptGuard();
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

  /// Throws if one has come. It takes effect when the guard goes.
  void check() const;

 private:
  sigset_t held_{}, before_{};
};

}  // namespace game
