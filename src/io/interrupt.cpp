#include "rasterbeat/io/interrupt.hpp"

#include <algorithm>
#include <array>
#include <cstdio>
#include <exception>

#include "rasterbeat/core/error.hpp"

namespace rb {
namespace {

constexpr std::array interrupts{SIGINT, SIGTERM, SIGHUP};

}  // namespace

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
  if (std::uncaught_exceptions() > 0 && has_come()) {
    std::fprintf(stderr, "%s\n", Error(output_, "interrupted, so it was not written").what());
  }
  pthread_sigmask(SIG_SETMASK, &before_, nullptr);
}

void InterruptGuard::check() const {
  if (has_come()) throw Error(output_, "interrupted");
}

bool InterruptGuard::has_come() const {
  sigset_t pending;
  sigpending(&pending);
  return std::ranges::any_of(interrupts, [&](int signal) {
    return sigismember(&held_, signal) == 1 && sigismember(&pending, signal) == 1;
  });
}

}  // namespace rb
