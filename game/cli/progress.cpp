#include "cli/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>
#include <array>

#include "cli/request.hpp"

namespace game {
namespace {

constexpr int bar_width = 30;
constexpr std::array interrupts{SIGINT, SIGTERM, SIGHUP};

}  // namespace

Progress::Progress(std::string_view label, std::int64_t total)
    : label_(label), total_(std::max<std::int64_t>(total, 1)), terminal_(::isatty(STDERR_FILENO) != 0) {}

void Progress::show(std::int64_t done) {
  const int percent = static_cast<int>(100 * std::clamp<std::int64_t>(done, 0, total_) / total_);
  if (!terminal_ || percent == shown_percent_) return;
  shown_percent_ = percent;
  fmt::print(stderr, "\r{} [{:<{}}] {:3}%", label_, std::string(percent * bar_width / 100, '#'), bar_width,
             percent);
}

void Progress::clear() {
  if (shown_percent_ >= 0) std::fputs("\r\x1b[K", stderr);
  shown_percent_ = -1;
}

InterruptGuard::InterruptGuard(std::string output) : output_(std::move(output)) {
  sigemptyset(&held_);
  for (const int signal : interrupts) {
    // One that is ignored, as under nohup, would otherwise be kept pending.
    struct sigaction action {};
    sigaction(signal, nullptr, &action);
    if (action.sa_handler != SIG_IGN) sigaddset(&held_, signal);
  }
  pthread_sigmask(SIG_BLOCK, &held_, &before_);
}

InterruptGuard::~InterruptGuard() {
  if (std::uncaught_exceptions() > 0 && has_come()) report(output_ + ": interrupted, so it was not written");
  pthread_sigmask(SIG_SETMASK, &before_, nullptr);
}

void InterruptGuard::check() const {
  if (has_come()) throw rb::Error(output_, "interrupted");
}

bool InterruptGuard::has_come() const {
  sigset_t pending;
  sigpending(&pending);
  return std::ranges::any_of(interrupts, [&](int signal) {
    return sigismember(&held_, signal) == 1 && sigismember(&pending, signal) == 1;
  });
}

}  // namespace game
