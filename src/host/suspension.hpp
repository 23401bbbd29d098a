#pragma once

#include <csignal>

#include "rasterbeat/core/time.hpp"

namespace rb {

/// Notices that the process was stopped and continued, or that the machine slept. A slow frame is neither.
class SuspensionWatch {
 public:
  SuspensionWatch();
  SuspensionWatch(const SuspensionWatch&) = delete;
  SuspensionWatch& operator=(const SuspensionWatch&) = delete;
  ~SuspensionWatch();

  /// Since the last call.
  bool woke();

 private:
  struct sigaction handler_before_ {};
  HostTime wall_lead_;
};

}  // namespace rb
