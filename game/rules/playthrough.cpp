#include "rules/playthrough.hpp"

namespace game {
namespace {

constexpr SongTime step = rb::Steps{1};
constexpr int mashes_per_second = 8;
// More than a person makes, so that the log does not grow during a frame.
constexpr int reserved_inputs_per_second = 60;

}  // namespace

Playthrough::Playthrough(const Mode& mode, Outline outline, std::optional<BotKind> bot)
    : mode_(mode),
      outline_(std::move(outline)),
      world_(mode.build(outline_)),
      judge_(outline_.chart),
      bot_(bot),
      skill_(bot == BotKind::human, outline_.chart, outline_.seed),
      masher_{outline_.seed},
      now_(outline_.start()),
      stop_(outline_.end() + (outline_.is_map() ? 0s : mode.overtime)) {
  const std::size_t seconds = (stop_ - now_) / 1s + 1;
  inputs_.reserve(seconds * reserved_inputs_per_second);
  checkpoints_.reserve(seconds);
  bot_inputs_.reserve(reserved_inputs_per_second);
}

Playthrough::Playthrough(const Mode& mode, const Replay& replay) : Playthrough(mode, replay.outline) {
  stop_ = std::min(stop_, replay.stopped);
  for (const rb::Input& input : replay.inputs) feed(input);
}

void Playthrough::feed(rb::Input input) {
  input.time = std::max(input.time, now_ + SongTime{1});
  if (!inputs_.empty()) input.time = std::max(input.time, inputs_.back().time);
  inputs_.push_back(input);
}

void Playthrough::run_bot(SongTime step_end) {
  if (bot_ == BotKind::perfect || bot_ == BotKind::human) {
    bot_inputs_.clear();
    world_->run_bot(step_end, skill_, bot_inputs_);
    for (const rb::Input& input : bot_inputs_) feed(input);
  } else if (bot_ == BotKind::random && masher_.below(rb::steps_per_second) < mashes_per_second) {
    if (!inputs_.empty()) feed({step_end, inputs_.back().control, 0});
    feed({step_end, mode_.bindings[masher_.below(static_cast<int>(mode_.bindings.size()))].control, 1});
  }
}

void Playthrough::advance_to(SongTime time) {
  judge_.clear_events();
  while (now_ + step <= time && !over()) {
    run_bot(now_ + step);
    now_ += step;
    const std::size_t first = inputs_used_;
    while (inputs_used_ < inputs_.size() && inputs_[inputs_used_].time <= now_) ++inputs_used_;
    world_->step(now_, std::span(inputs_).subspan(first, inputs_used_ - first), judge_);
    if (forgiving_) judge_.heal(full_health);
    if ((now_ - outline_.start()) % 1s == 0s) checkpoints_.push_back(hash());
  }
}

void Playthrough::finish(SongTime frame) {
  for (SongTime time = now_; !over();) advance_to(time += frame);
}

std::uint64_t Playthrough::hash() const { return rb::Hasher().add(now_, judge_, *world_).value(); }

Replay Playthrough::replay() const {
  return {.mode = std::string(mode_.name),
          .rules_version = mode_.rules_version,
          .outline = outline_,
          .inputs = {inputs_.begin(), inputs_.begin() + static_cast<std::ptrdiff_t>(inputs_used_)},
          .checkpoints = checkpoints_,
          .stopped = now_,
          .cleared = cleared(),
          .tally = judge_.tally(),
          .hash = hash()};
}

std::optional<SongTime> first_difference(const Mode& mode, const Replay& replay) {
  Playthrough again(mode, replay);
  SongTime time = again.now();
  for (const std::uint64_t checkpoint : replay.checkpoints) {
    again.advance_to(time += 1s);
    if (again.hash() != checkpoint) return time;
  }
  again.finish();
  const bool same = again.hash() == replay.hash && again.judge().tally() == replay.tally &&
                    again.cleared() == replay.cleared;
  return same ? std::nullopt : std::optional(replay.stopped);
}

}  // namespace game
