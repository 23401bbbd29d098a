#pragma once

#include <optional>
#include <span>
#include <string>
#include <vector>

#include "rasterbeat/runtime/input.hpp"

namespace rb {

/// What every App's command line can ask for.
struct CommandLine {
  std::vector<std::string> arguments;
  std::string record, replay, save_replay;
  std::optional<HostTime> length;
  std::optional<std::uint64_t> seed;
  std::vector<HostEvent> presses;  ///< In order of time.
  bool headless = false, help = false;

  bool has_window() const { return !headless && record.empty(); }
};

/// `words` start with the program's name. Throws if they make no sense.
CommandLine read_command_line(std::span<const char* const> words);

extern const char* const command_line_help;

}  // namespace rb
