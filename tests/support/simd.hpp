#pragma once

#include <gtest/gtest.h>

#include "rasterbeat/core/simd.hpp"

namespace test {

/// Runs `check` once on each vector target of this machine.
template <class Check>
void on_every_target(Check check) {
  for (const std::string_view target : rb::simd_targets()) {
    SCOPED_TRACE(target);
    rb::cap_simd(target);
    check();
  }
}

}  // namespace test
