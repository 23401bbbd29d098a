#pragma once

#include <functional>

namespace test {

/// How often `work` calls operator new or delete on this thread. Link test_allocations.
int count_allocations(const std::function<void()>& work);

}  // namespace test
