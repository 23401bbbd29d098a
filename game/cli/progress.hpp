#pragma once

#include <csignal>
#include <cstdint>
#include <string>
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
  explicit InterruptGuard(std::string output);
  InterruptGuard(const InterruptGuard&) = delete;
  InterruptGuard& operator=(const InterruptGuard&) = delete;
  ~InterruptGuard();

  /// Throws if one has come. When the guard goes, it says that `output` is not written and the signal acts.
  void check() const;

 private:
  bool has_come() const;

  std::string output_;
  sigset_t held_{}, before_{};
};

}  // namespace game
