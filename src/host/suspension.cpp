#include "host/suspension.hpp"

#include <atomic>
#include <utility>

#include "host/sdl_timer.hpp"

namespace rb {
namespace {

std::atomic<bool> continued = false;  // A signal's handler can reach nothing but a global.

// The steady timer stands still while the machine sleeps, and the wall clock does not.
HostTime wall_lead() { return std::chrono::system_clock::now().time_since_epoch() - host_now(); }

}  // namespace

SuspensionWatch::SuspensionWatch() : wall_lead_(wall_lead()) {
  struct sigaction handler {};
  handler.sa_handler = [](int /*signal*/) { continued = true; };
  handler.sa_flags = SA_RESTART;
  sigaction(SIGCONT, &handler, &handler_before_);
}

SuspensionWatch::~SuspensionWatch() { sigaction(SIGCONT, &handler_before_, nullptr); }

bool SuspensionWatch::woke() {
  const HostTime before = std::exchange(wall_lead_, wall_lead());
  return continued.exchange(false) || wall_lead_ - before > 1s;
}

}  // namespace rb
