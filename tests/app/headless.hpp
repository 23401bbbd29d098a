#pragma once

#include <gmock/gmock.h>

#include <string>
#include <vector>

#include "rasterbeat/app/app.hpp"
#include "rasterbeat/core/error.hpp"

namespace rb {

/// An App with these words on its command line, and no window.
inline App headless(const std::vector<std::string>& words = {}, AppOptions options = {}) {
  std::vector<const char*> argv{"program", "--headless"};
  for (const std::string& word : words) argv.push_back(word.c_str());
  return {static_cast<int>(argv.size()), argv.data(), std::move(options)};
}

inline auto is_refused(const char* cause) { return testing::ThrowsMessage<Error>(testing::HasSubstr(cause)); }

}  // namespace rb
