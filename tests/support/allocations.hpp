#pragma once

#include <functional>

namespace test {

/// How often `work` takes or returns heap memory on this thread, in C or C++. Link test_allocations.
int count_allocations(const std::function<void()>& work);

}  // namespace test
