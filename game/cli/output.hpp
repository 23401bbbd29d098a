#pragma once

#include <exception>

namespace game {

/// From now on a closed pipe or a file past the size limit is a failed write, which does not end the process.
void survive_failed_writes();

/// Throws if anything printed so far has not reached standard output.
void flush_output();

/// Reports why a command failed. If that is only that the reader of its listing has had enough, as `head`
/// does, the process ends quietly, like any other in a pipeline.
void report_failure(const std::exception& error);

}  // namespace game
