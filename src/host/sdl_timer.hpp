#pragma once

#include "rasterbeat/core/time.hpp"

namespace rb {

inline HostTime host_now() { return std::chrono::steady_clock::now().time_since_epoch(); }

}  // namespace rb
