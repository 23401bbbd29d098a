#include "modes/bounce/route.hpp"

#include <fmt/core.h>

#include <queue>
#include <set>

#include "modes/bounce/bot.hpp"

namespace game::bounce {
namespace {

constexpr int brisk_pace = 22, gentle_pace = 14;
// For a course that is too fine for the first pace, or that needs more speed than its gaps show.
constexpr std::array other_paces{7, 400};
constexpr int steps_per_decision = 12;
constexpr int steps_per_move = 60;
// A search gives up after trying this many states, and a few more for each row that it has gained.
constexpr int patience = 1500, patience_per_row = 2;

/// A quarter of a second of rolling. If the ball leaves the ground meanwhile, it lasts until the landing.
struct Move {
  int column = 0;  // To steer for.
  int throttle = 0;
  bool jump = false;
};

int steering_for(const Ball& ball, int column) {
  constexpr int slack = tile / 5;
  const std::int64_t speed = ball.side_speed;
  const std::int64_t coasting = speed * std::abs(speed) / side_acceleration + 4 * steps_per_decision * speed;
  const std::int64_t error = middle_of(column) - ball.x - coasting;
  return std::abs(error) > slack ? sign_of(error) : 0;
}

/// For each row, the speed to aim at: `pace`, but more in the run-up to a gap that is too wide for it.
std::vector<int> paces_along(const Course& course, int pace) {
  std::vector<int> paces(course.rows());
  int squared = 0;  // Of the speed needed. This allows twice the run-up that it takes.
  for (int row = course.rows() - 1, gap = 0, root = 0; row >= 0; --row) {
    gap = course.is_empty(row) ? gap + 1 : 0;
    squared = std::max(squared - acceleration, (gap + 2) * (gap + 2));
    while (root * root < squared) ++root;
    while (root * root > squared) --root;
    paces[row] = std::max(pace, root);
  }
  return paces;
}

/// Returns how many steps it took, or 0 if the ball falls. `record` gets the keys of each step.
int play_move(Ball& ball, const Course& course, Move plan, std::span<const int> paces, const auto& record) {
  Controls controls;
  ball.jump_stored = plan.jump;
  for (int step = 0;; ++step) {
    if (step % steps_per_decision == 0) {
      const int pace = paces[std::min(ball.row, course.rows() - 1)];
      const bool allowed = plan.throttle > 0 ? ball.speed < pace * tile_per_second : ball.speed > 0;
      controls = {steering_for(ball, plan.column), allowed ? plan.throttle : 0};
    }
    record(controls, plan.jump && step == 0);
    const Happening happening = move(ball, course, controls);
    if (happening == Happening::fell) return 0;
    if (happening == Happening::landed || (step + 1 >= steps_per_move && ball.phase == Ball::Phase::rolling))
      return step + 1;
  }
}

/// Goes on from the most advanced state not yet tried, and counts states that are much alike as one.
class Search {
 public:
  Search(const Course& course, int pace) : course_(course), paces_(paces_along(course, pace)) {
    nodes_.push_back({Ball::at(course.start())});
    open_.emplace(0, 0);
  }

  Route run() {
    for (int tried = 0; !open_.empty() && !finished(); ++tried) {
      if (tried > patience + patience_per_row * nodes_[furthest_].ball.row) break;
      const int node = open_.top().second;
      open_.pop();
      for (int column = 0; column < columns; ++column) {
        for (const int throttle : {1, 0, -1}) {
          for (const bool jumps : {false, true}) try_move(node, {column, throttle, jumps});
        }
      }
    }
    return route();
  }

 private:
  struct Node {
    Ball ball;
    int parent = -1;
    Move move;
  };

  bool finished() const { return nodes_[furthest_].ball.row > course_.finish_row(); }

  void try_move(int parent, Move plan) {
    const Ball before = nodes_[parent].ball;
    Ball ball = before;
    const int steps = play_move(ball, course_, plan, paces_, [](Controls, bool) {});
    if (steps == 0) return;
    const std::uint64_t likeness = rb::Hasher()
                                       .add(ball.row, ball.x / tile, ball.speed / (2 * tile_per_second),
                                            ball.side_speed / (3 * tile_per_second))
                                       .value();
    if (!seen_.insert(likeness).second) return;
    const int node = static_cast<int>(nodes_.size());
    nodes_.push_back({ball, parent, plan});
    if (ball.z > nodes_[furthest_].ball.z) furthest_ = node;
    // Jumping and swerving count against a move, so that the ball does neither without need.
    const std::int64_t gain = (ball.z - before.z) / (steps > steps_per_move ? 5 : 1);
    open_.emplace(before.z + gain - std::abs(middle_of(plan.column) - before.x) / 16, node);
  }

  Route route() const {
    std::vector<Move> moves;
    for (int node = furthest_; node > 0; node = nodes_[node].parent) moves.push_back(nodes_[node].move);
    Route route{.stuck_at = finished() ? std::nullopt : std::optional(nodes_[furthest_].ball.row)};
    Ball ball = nodes_[0].ball;
    for (; !moves.empty(); moves.pop_back()) {
      play_move(ball, course_, moves.back(), paces_, [&](Controls controls, bool jumps) {
        route.steps.push_back({static_cast<std::int8_t>(controls.steering),
                               static_cast<std::int8_t>(controls.throttle), jumps});
      });
    }
    return route;
  }

  const Course& course_;
  std::vector<int> paces_;
  std::vector<Node> nodes_;
  std::priority_queue<std::pair<std::int64_t, int>> open_;
  std::set<std::uint64_t> seen_;
  int furthest_ = 0;
};

}  // namespace

Route find_route(const Course& course, int pace) {
  Route best = Search(course, pace).run();
  for (const int other : other_paces) {
    if (!best.stuck_at) break;
    Route route = Search(course, other).run();
    if (!route.stuck_at || route.stuck_at > best.stuck_at) best = std::move(route);
  }
  return best;
}

std::vector<std::string> course_faults(const Map& map) {
  const std::optional<int> row = find_route(Course(map), brisk_pace).stuck_at;
  if (!row) return {};
  return {fmt::format("the level cannot be finished: no way was found past row {} (y = {} in the picture)",
                      *row, std::max(map.height - 1 - *row, 0))};
}

void TrialBot::play(const Course& course, const Trial& /*trial*/, SongTime now, Skill& skill,
                    std::vector<rb::Input>& inputs) {
  if (!route_) route_ = find_route(course, skill.human() ? gentle_pace : brisk_pace);
  if (now <= 0s) return;
  const Keys keys = next_step_ < route_->steps.size() ? route_->steps[next_step_++] : Keys{};
  hold_key(steering_, keys.steering, steer_left, steer_right, now, inputs);
  hold_key(throttle_, keys.throttle, brake, accelerate, now, inputs);
  if (keys.jump) inputs.insert(inputs.end(), {{now, jump, 1}, {now, jump, 0}});
}

}  // namespace game::bounce
