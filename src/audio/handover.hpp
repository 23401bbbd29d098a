#pragma once

#include <array>
#include <atomic>
#include <cstddef>

// Two ways to pass values from one thread to one other, with no waiting on either side.

namespace rb {

/// First in, first out.
template <class Value, std::size_t capacity>
class Queue {
 public:
  /// Drops the value if the queue is full.
  void push(const Value& value) {
    const std::size_t pushed = pushed_.load(std::memory_order_relaxed);
    if (pushed - popped_.load(std::memory_order_acquire) == capacity) return;
    values_[pushed % capacity] = value;
    pushed_.store(pushed + 1, std::memory_order_release);
  }

  /// Null if the queue is empty.
  const Value* front() const {
    const std::size_t popped = popped_.load(std::memory_order_relaxed);
    return popped == pushed_.load(std::memory_order_acquire) ? nullptr : &values_[popped % capacity];
  }

  void pop() { popped_.fetch_add(1, std::memory_order_release); }

 private:
  std::array<Value, capacity> values_{};
  std::atomic<std::size_t> pushed_ = 0, popped_ = 0;
};

/// Only the newest value arrives, so it is never full. Each thread holds one of three slots, and swaps it for
/// the one between them. Only the writer overwrites values, so whatever they own is freed on its thread.
template <class Value>
class Newest {
 public:
  void write(const Value& value) {
    slots_[writers_] = value;
    writers_ = between_.exchange(writers_ | unread, std::memory_order_acq_rel) & ~unread;
    slots_[writers_] = {};
  }

  /// Valid until the next call.
  const Value& read() {
    if ((between_.load(std::memory_order_relaxed) & unread) != 0) {
      readers_ = between_.exchange(readers_, std::memory_order_acq_rel) & ~unread;
    }
    return slots_[readers_];
  }

 private:
  static constexpr int unread = 4;

  std::array<Value, 3> slots_{};
  int writers_ = 0, readers_ = 1;
  std::atomic<int> between_ = 2;
};

}  // namespace rb
