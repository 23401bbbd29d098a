#pragma once

#include <string_view>
#include <vector>

namespace rb {

/// The vector targets that this machine can run, slowest first: "scalar", "sse4", "avx2", "avx512".
std::vector<std::string_view> simd_targets();

/// The target that the kernels use now.
std::string_view simd_target();

/// Uses no target above `name` from now on. Throws if it is not a target's name. Every target gives the same
/// results. Call it while no other thread draws or mixes.
void cap_simd(std::string_view name);

/// Applies RASTERBEAT_SIMD, if it is set.
void cap_simd_from_environment();

}  // namespace rb
