#include "app/command_line.hpp"

#include <getopt.h>

#include <algorithm>
#include <array>
#include <charconv>
#include <cstdlib>

#include "rasterbeat/core/error.hpp"

namespace rb {

const char* const command_line_help = R"(Options:
  --record FILE       Film a .png, .gif or .mp4, with no window
  --headless          Run with no window, as fast as can be
  --seconds N         End after N seconds (with no window: 10, or the whole replay)
  --save-replay FILE  Keep all that the program is given
  --replay FILE       Give it the same again; with --headless, check that it draws the same
  --press KEY@T[-T]   Tap a key at a second, or hold it between two: Space@1.5, Left@2-3
  --seed N            Start the random numbers here
  --help              Print this
)";

namespace {

constexpr std::array<option, 9> options{{{"record", required_argument, nullptr, 'o'},
                                         {"headless", no_argument, nullptr, 'n'},
                                         {"seconds", required_argument, nullptr, 't'},
                                         {"save-replay", required_argument, nullptr, 'w'},
                                         {"replay", required_argument, nullptr, 'r'},
                                         {"press", required_argument, nullptr, 'p'},
                                         {"seed", required_argument, nullptr, 's'},
                                         {"help", no_argument, nullptr, 'h'},
                                         {}}};

HostTime read_seconds(const std::string& text) {
  char* end = nullptr;
  const double seconds = std::strtod(text.c_str(), &end);
  const bool in_range = seconds >= 0 && seconds <= to_seconds(24h);
  if (text.empty() || *end != '\0' || !in_range)
    throw Error(text, "give a number of seconds from 0 to 86400");
  return std::chrono::round<HostTime>(std::chrono::duration<double>(seconds));
}

std::uint64_t read_seed(std::string_view text) {
  std::uint64_t seed = 0;
  const auto [end, failure] = std::from_chars(text.data(), text.data() + text.size(), seed);
  if (failure != std::errc{} || end != text.data() + text.size())
    throw Error(text, "a seed is a whole number");
  return seed;
}

void add_press(const std::string& text, std::vector<HostEvent>& presses) {
  const std::size_t at = text.rfind('@'), dash = text.find('-', at);
  const std::optional<Key> key = key_named(text.substr(0, at));
  if (at == std::string::npos || !key) throw Error(text, "give a key's name and a time, such as Space@1.5");
  const HostTime from = read_seconds(text.substr(at + 1, dash - at - 1));
  const HostTime to = dash == std::string::npos ? from : read_seconds(text.substr(dash + 1));
  if (to < from) throw Error(text, "the key is let go before it is pressed");
  presses.push_back({from, HostEvent::Kind::key_down, *key});
  presses.push_back({to, HostEvent::Kind::key_up, *key});
}

}  // namespace

CommandLine read_command_line(std::span<const char* const> words) {
  CommandLine line;
  const int count = static_cast<int>(words.size());
  if (count == 0) return line;
  optind = 0;
  // The dash keeps the words in their order, so none is written to. The colon keeps getopt quiet.
  char* const* const argv = const_cast<char* const*>(words.data());
  for (int word = 1, found = 0; (found = getopt_long(count, argv, "-:h", options.data(), nullptr)) != -1;
       word = optind) {
    const std::string value = optarg != nullptr ? optarg : "";
    if (found != 1 && optarg != nullptr && value.empty()) found = ':';
    switch (found) {
      case 1: line.arguments.push_back(value); break;
      case 'o': line.record = value; break;
      case 'n': line.headless = true; break;
      case 't': line.length = read_seconds(value); break;
      case 'w': line.save_replay = value; break;
      case 'r': line.replay = value; break;
      case 'p': add_press(value, line.presses); break;
      case 's': line.seed = read_seed(value); break;
      case 'h': line.help = true; break;
      case ':': throw Error(words[word], "this option needs a value (see --help)");
      default: throw Error(words[word], "there is no such option (see --help)");
    }
  }
  line.arguments.insert(line.arguments.end(), words.begin() + optind, words.end());
  if (!line.replay.empty() && (line.seed || !line.presses.empty())) {
    throw Error("a replay has its own seed and presses");
  }
  std::ranges::stable_sort(line.presses, {}, &HostEvent::time);
  return line;
}

}  // namespace rb
