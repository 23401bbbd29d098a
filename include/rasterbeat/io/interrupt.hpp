#pragma once

#include <csignal>
#include <string>

namespace rb {

/// Holds back Ctrl-C and its like for as long as it lives, so that unfinished files can be removed first.
class InterruptGuard {
 public:
  /// `output` names what is being written.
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

}  // namespace rb
