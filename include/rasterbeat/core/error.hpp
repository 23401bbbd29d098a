#pragma once

#include <cstddef>
#include <stdexcept>
#include <string_view>

namespace rb {

/// The one exception that the engine throws. Its text is a single line that is safe to print.
class Error : public std::runtime_error {
 public:
  explicit Error(std::string_view cause);
  /// "file: cause"
  Error(std::string_view file, std::string_view cause);
  /// "file: cause (at byte 14)"
  Error(std::string_view file, std::string_view cause, std::size_t offset);
};

}  // namespace rb
