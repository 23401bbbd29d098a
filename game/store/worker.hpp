#pragma once

#include <functional>
#include <memory>

namespace game {

/// Does long jobs in the background, a step of each in turn, so that a short one never waits for a long one.
class Worker {
 public:
  /// Does one short step, and returns whether there are more. It must not throw.
  using Job = std::function<bool()>;
  using Reply = std::function<void()>;

  Worker();
  /// Waits for the step in hand, and drops the rest.
  ~Worker();

  void start(Job job);

  /// For a job to hand something over: `poll` calls the replies, in order.
  void send(Reply reply);

  /// Never waits, and allocates nothing by itself. Where there are no threads, it does one step too.
  void poll();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace game
