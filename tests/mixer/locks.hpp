#pragma once

#include <functional>

namespace test {

/// How often `work` takes a mutex of POSIX's or GLib's on this thread, or calls `rand`, which hides one.
int count_locks(const std::function<void()>& work);

}  // namespace test
