#include "support/allocations.hpp"

#include <cstdlib>
#include <new>

namespace {

thread_local int calls = 0;

}  // namespace

// Both forms, or a sanitizer would supply one whose memory our delete cannot free.
void* operator new(std::size_t size, const std::nothrow_t& /*tag*/) noexcept {
  ++calls;
  return std::malloc(size);
}

void* operator new(std::size_t size) {
  if (void* memory = operator new(size, std::nothrow)) return memory;
  throw std::bad_alloc();
}

void* operator new(std::size_t size, std::align_val_t alignment) {
  ++calls;
  const auto unit = static_cast<std::size_t>(alignment);
  if (void* memory = std::aligned_alloc(unit, (size / unit + 1) * unit)) return memory;
  throw std::bad_alloc();
}

[[gnu::noinline]] void operator delete(void* memory) noexcept {
  ++calls;
  std::free(memory);
}

[[gnu::noinline]] void operator delete(void* memory, std::size_t /*size*/) noexcept {
  operator delete(memory);
}

void operator delete(void* memory, std::align_val_t /*alignment*/) noexcept { operator delete(memory); }

void operator delete(void* memory, std::size_t /*size*/, std::align_val_t /*alignment*/) noexcept {
  operator delete(memory);
}

int test::count_allocations(const std::function<void()>& work) {
  const int before = calls;
  work();
  return calls - before;
}
