#include "store/worker.hpp"

#include <condition_variable>
#include <deque>
#include <mutex>
#include <thread>
#include <vector>

namespace game {

struct Worker::State {
  std::mutex mutex;
  std::condition_variable changed;
  std::deque<Job> jobs;
  std::vector<Reply> replies;
  bool stopping = false;
  std::thread thread;

  void run() {
    std::unique_lock lock(mutex);
    while (true) {
      changed.wait(lock, [&] { return stopping || !jobs.empty(); });
      if (stopping) return;
      Job job = std::move(jobs.front());
      jobs.pop_front();
      lock.unlock();
      if (!job()) job = nullptr;
      lock.lock();
      if (job) jobs.push_back(std::move(job));
    }
  }
};

Worker::Worker() : state_(std::make_unique<State>()) {}

Worker::~Worker() {
  {
    const std::lock_guard lock(state_->mutex);
    state_->stopping = true;
  }
  state_->changed.notify_one();
  if (state_->thread.joinable()) state_->thread.join();
}

void Worker::start(Job job) {
  {
    const std::lock_guard lock(state_->mutex);
    state_->jobs.push_back(std::move(job));
  }
  state_->changed.notify_one();
  if (!state_->thread.joinable()) state_->thread = std::thread(&State::run, state_.get());
}

void Worker::send(Reply reply) {
  const std::lock_guard lock(state_->mutex);
  state_->replies.push_back(std::move(reply));
}

void Worker::poll() {
  std::vector<Reply> replies;
  if (const std::unique_lock lock(state_->mutex, std::try_to_lock); lock) replies.swap(state_->replies);
  for (const Reply& reply : replies) reply();
}

}  // namespace game
