#include "support/allocations.hpp"

#include <cerrno>
#include <cstddef>

// Operator new and C libraries all come down to malloc and its kin, so that is where the counting is done.

namespace {

thread_local int calls = 0;

}  // namespace

#ifdef __has_feature
#if __has_feature(address_sanitizer) || __has_feature(thread_sanitizer)
#define SANITIZER_OWNS_HEAP
#endif
#endif

extern "C" {
#if defined(SANITIZER_OWNS_HEAP) || defined(__SANITIZE_ADDRESS__) || defined(__SANITIZE_THREAD__)

void __sanitizer_malloc_hook(const volatile void* /*memory*/, std::size_t /*size*/) { ++calls; }
void __sanitizer_free_hook(const volatile void* /*memory*/) { ++calls; }

#else

void* __libc_malloc(std::size_t size);
void* __libc_calloc(std::size_t count, std::size_t size);
void* __libc_realloc(void* memory, std::size_t size);
void* __libc_memalign(std::size_t alignment, std::size_t size);
void __libc_free(void* memory);

// The parameters keep the C library's names.
void* malloc(std::size_t size) noexcept {
  ++calls;
  return __libc_malloc(size);
}

void* calloc(std::size_t nmemb, std::size_t size) noexcept {
  ++calls;
  return __libc_calloc(nmemb, size);
}

void* realloc(void* ptr, std::size_t size) noexcept {
  ++calls;
  return __libc_realloc(ptr, size);
}

void* memalign(std::size_t alignment, std::size_t size) noexcept {
  ++calls;
  return __libc_memalign(alignment, size);
}

void* aligned_alloc(std::size_t alignment, std::size_t size) noexcept { return memalign(alignment, size); }

int posix_memalign(void** memptr, std::size_t alignment, std::size_t size) noexcept {
  *memptr = memalign(alignment, size);
  return *memptr == nullptr ? ENOMEM : 0;
}

void free(void* ptr) noexcept {
  calls += ptr == nullptr ? 0 : 1;
  __libc_free(ptr);
}

#endif
}

int test::count_allocations(const std::function<void()>& work) {
  const int before = calls;
  work();
  return calls - before;
}
