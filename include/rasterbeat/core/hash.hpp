#pragma once

#include <cstdint>
#include <type_traits>

#include "rasterbeat/core/bytes.hpp"
#include "rasterbeat/core/random.hpp"

namespace rb {

/// XXH3, 64 bits.
std::uint64_t hash_bytes(Bytes bytes);

/// Hashes values one by one, so that padding, byte order and word size never reach the result.
/// It takes integers, enums, durations, ranges, and structs with a `hash_fields(Hasher&) const` member.
class Hasher {
 public:
  template <class... Values>
  constexpr Hasher& add(const Values&... values) {
    (add_one(values), ...);
    return *this;
  }

  constexpr std::uint64_t value() const { return state_; }

 private:
  template <class Value>
  constexpr void add_one(const Value& value) {
    if constexpr (std::is_integral_v<Value> || std::is_enum_v<Value>) {
      state_ = scramble(state_ + 0x9E3779B97F4A7C15 + static_cast<std::uint64_t>(value));
    } else if constexpr (requires { value.hash_fields(*this); }) {
      value.hash_fields(*this);
    } else if constexpr (requires { value.begin(); }) {
      add_one(value.size());
      for (const auto& element : value) add_one(element);
    } else {
      add_one(value.count());
    }
  }

  std::uint64_t state_ = 0;
};

}  // namespace rb
