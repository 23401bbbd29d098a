#include "rasterbeat/core/simd.hpp"

#include <fmt/core.h>
#include <hwy/targets.h>

#include <algorithm>
#include <array>
#include <cstdlib>

#include "rasterbeat/core/error.hpp"

namespace rb {
namespace {

struct Target {
  std::string_view name;
  std::int64_t bits;  // Highway gives the better target the lower bit.
};

constexpr std::array targets{Target{"scalar", HWY_SCALAR | HWY_EMU128}, Target{"sse4", HWY_SSE4},
                             Target{"avx2", HWY_AVX2}, Target{"avx512", HWY_AVX3}};

}  // namespace

std::vector<std::string_view> simd_targets() {
  std::vector<std::string_view> names;
  const std::int64_t usable = hwy::SupportedTargets() & HWY_TARGETS;
  for (const Target& target : targets) {
    if ((usable & target.bits) != 0) names.push_back(target.name);
  }
  // Highway 1.0 lets the query above choose the best target of the machine, whatever the cap.
  hwy::GetChosenTarget().Update(usable);
  return names;
}

std::string_view simd_target() { return simd_targets().back(); }

void cap_simd(std::string_view name) {
  const auto* cap = std::ranges::find(targets, name, &Target::name);
  if (cap == targets.end()) {
    throw Error(fmt::format("'{}' is no vector target: use scalar, sse4, avx2 or avx512", name));
  }
  const std::int64_t lowest_bit = cap->bits & -cap->bits;
  hwy::DisableTargets(lowest_bit - 1);
  hwy::GetChosenTarget().Update(hwy::SupportedTargets());
}

void cap_simd_from_environment() {
  const char* name = std::getenv("RASTERBEAT_SIMD");
  if (name != nullptr && *name != '\0') cap_simd(name);
}

}  // namespace rb
