#include "cli/progress.hpp"

#include <fmt/core.h>
#include <unistd.h>

#include <algorithm>

namespace game {
namespace {

constexpr int bar_width = 30;

}  // namespace

Progress::Progress(std::string_view label, std::int64_t total)
    : label_(label), total_(std::max<std::int64_t>(total, 1)), terminal_(::isatty(STDERR_FILENO) != 0) {}

void Progress::show(std::int64_t done) {
  const int percent = static_cast<int>(100 * std::clamp<std::int64_t>(done, 0, total_) / total_);
  if (!terminal_ || percent == shown_percent_) return;
  shown_percent_ = percent;
  fmt::print(stderr, "\r{} [{:<{}}] {:3}%", label_, std::string(percent * bar_width / 100, '#'), bar_width,
             percent);
}

void Progress::clear() {
  if (shown_percent_ >= 0) std::fputs("\r\x1b[K", stderr);
  shown_percent_ = -1;
}

}  // namespace game
