// WebAssembly cannot choose instructions while it runs, so there is one target.
#include "rasterbeat/core/simd.hpp"

#include "rasterbeat/core/error.hpp"

namespace rb {

std::vector<std::string_view> simd_targets() { return {simd_target()}; }

std::string_view simd_target() { return "wasm"; }

void cap_simd(std::string_view name) {
  if (name != simd_target()) throw Error("the web build's only vector target is wasm");
}

void cap_simd_from_environment() {}

}  // namespace rb
