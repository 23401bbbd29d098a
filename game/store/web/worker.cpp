// With no threads, the jobs get a step each time they are polled.
#include "store/worker.hpp"

#include <deque>
#include <utility>
#include <vector>

namespace game {

struct Worker::State {
  std::deque<Job> jobs;
  std::vector<Reply> replies;
};

Worker::Worker() : state_(std::make_unique<State>()) {}
Worker::~Worker() = default;

void Worker::start(Job job) { state_->jobs.push_back(std::move(job)); }

void Worker::send(Reply reply) { state_->replies.push_back(std::move(reply)); }

void Worker::poll() {
  if (!state_->jobs.empty()) {
    Job job = std::move(state_->jobs.front());
    state_->jobs.pop_front();
    if (job()) start(std::move(job));
  }
  for (const Reply& reply : std::exchange(state_->replies, {})) reply();
}

}  // namespace game
