#include "mixer/locks.hpp"

#include <dlfcn.h>
#include <pthread.h>

namespace {

thread_local int locks = 0;

/// Counts a call, and passes it on to the library's own function.
template <class Result, class... Arguments>
Result pass_on(void* function, Arguments... arguments) {
  ++locks;
  return reinterpret_cast<Result (*)(Arguments...)>(function)(arguments...);
}

}  // namespace

extern "C" {

void g_mutex_lock(void* mutex) {
  static void* const real = dlsym(RTLD_NEXT, __func__);
  pass_on<void>(real, mutex);
}

void g_rec_mutex_lock(void* mutex) {
  static void* const real = dlsym(RTLD_NEXT, __func__);
  pass_on<void>(real, mutex);
}

int rand() noexcept {
  static void* const real = dlsym(RTLD_NEXT, __func__);
  return pass_on<int>(real);
}

// Clang's ThreadSanitizer is linked in, and has to see this one itself.
#ifndef __clang__
int pthread_mutex_lock(pthread_mutex_t* mutex) noexcept {
  static void* const real = dlsym(RTLD_NEXT, __func__);
  return pass_on<int>(real, mutex);
}
#endif
}

int test::count_locks(const std::function<void()>& work) {
  const int before = locks;
  work();
  return locks - before;
}
