#pragma once

#include "rules/mode.hpp"
#include "rules/replay.hpp"

namespace game {

/// Runs any mode in fixed steps, for a person, a bot or a replay. The same timed inputs give the same game,
/// however the calls to `advance_to` fall.
class Playthrough {
 public:
  Playthrough(const Mode& mode, Outline outline, std::optional<BotKind> bot = {});
  /// Plays a replay's inputs, and stops where it did.
  Playthrough(const Mode& mode, const Replay& replay);
  Playthrough(const Playthrough&) = delete;
  Playthrough& operator=(const Playthrough&) = delete;

  /// Queues an input. One that is older than the last step, or than the last input, is moved up to it.
  void feed(rb::Input input);

  /// Runs every step that ends by `time`, unless the game is over. The judge's events are then theirs.
  void advance_to(SongTime time);

  /// Plays to the end in frames of `frame` each.
  void finish(SongTime frame = 1s);

  /// From now on the player cannot fail, for practice. Such a game makes no replay.
  void forgive() { forgiving_ = true; }
  bool forgiving() const { return forgiving_; }

  bool failed() const { return judge_.tally().health == 0; }
  bool cleared() const {
    const bool at_goal = judge_.finished() || (!outline_.is_map() && (mode_.overtime == 0s || forgiving_));
    return !failed() && at_goal && (outline_.is_map() || now_ >= outline_.end());
  }
  bool over() const { return failed() || cleared() || now_ >= stop_; }

  SongTime now() const { return now_; }
  const Mode& mode() const { return mode_; }
  const Outline& outline() const { return outline_; }
  const Judge& judge() const { return judge_; }
  World& world() { return *world_; }
  std::uint64_t hash() const;

  /// What has been played so far. The caller says which song it was.
  Replay replay() const;

 private:
  void run_bot(SongTime step_end);

  const Mode& mode_;
  Outline outline_;
  std::unique_ptr<World> world_;
  Judge judge_;
  std::optional<BotKind> bot_;
  Skill skill_;
  rb::Random masher_;
  std::vector<rb::Input> bot_inputs_;

  bool forgiving_ = false;
  SongTime now_, stop_;
  std::vector<rb::Input> inputs_;
  std::size_t inputs_used_ = 0;
  std::vector<std::uint64_t> checkpoints_;
};

/// Plays a replay's inputs under today's rules. Returns when it first parts from its record, if it does.
std::optional<SongTime> first_difference(const Mode& mode, const Replay& replay);

}  // namespace game
