#include "support/allocations.hpp"

#include <cstdlib>
#include <new>

namespace {

thread_local int calls = 0;

}  // namespace

void* operator new(std::size_t size) {
  ++calls;
  if (void* memory = std::malloc(size)) return memory;
  throw std::bad_alloc();
}

void operator delete(void* memory) noexcept {
  ++calls;
  std::free(memory);
}

void operator delete(void* memory, std::size_t /*size*/) noexcept { operator delete(memory); }

int test::count_allocations(const std::function<void()>& work) {
  const int before = calls;
  work();
  return calls - before;
}
