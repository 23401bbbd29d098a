#include "cli/output.hpp"

#include <csignal>
#include <cstdio>
#include <system_error>

#include "cli/request.hpp"

namespace game {

void survive_failed_writes() {
  for (const int signal : {SIGPIPE, SIGXFSZ}) std::signal(signal, SIG_IGN);
}

// It throws what fmt::print does.
void flush_output() {
  if (std::fflush(stdout) != 0 || std::ferror(stdout) != 0)
    throw std::system_error(errno, std::generic_category());
}

void report_failure(const std::exception& error) {
  const auto* failed_call = dynamic_cast<const std::system_error*>(&error);
  if (failed_call == nullptr || std::ferror(stdout) == 0) return report(error.what());
  if (failed_call->code() == std::errc::broken_pipe) {
    std::signal(SIGPIPE, SIG_DFL);
    std::raise(SIGPIPE);
  }
  report("standard output: cannot be written: " + failed_call->code().message());
}

}  // namespace game
