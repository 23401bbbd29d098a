#include "rasterbeat/core/error.hpp"

#include <fmt/core.h>

#include "rasterbeat/core/text.hpp"

namespace rb {

Error::Error(std::string_view cause) : std::runtime_error(printable(cause)) {}

Error::Error(std::string_view file, std::string_view cause) : Error(fmt::format("{}: {}", file, cause)) {}

Error::Error(std::string_view file, std::string_view cause, std::size_t offset)
    : Error(fmt::format("{}: {} (at byte {})", file, cause, offset)) {}

}  // namespace rb
