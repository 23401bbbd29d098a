#include "song/module_conductor.hpp"

#include <bitset>
#include <optional>
#include <unordered_set>
#include <utility>

#include "rasterbeat/core/hash.hpp"

namespace rb::tracker {

std::span<const Cell> Conductor::cells() const {
  const int row = module_->orders[now_.order] * rows_per_pattern + now_.row;
  return std::span(module_->cells).subspan(row * module_->channels, module_->channels);
}

Conductor::Place Conductor::wrapped(Place place) const {
  if (place.row >= rows_per_pattern) place = {place.order + 1, 0};
  if (place.order >= std::ssize(module_->orders)) place.order = module_->restart;
  return place;
}

bool Conductor::goes_round(Loop& loop, int count) const {
  if (count == 0) {
    loop.row = now_.row;
    return false;
  }
  loop.left = loop.left == 0 ? count : loop.left - 1;
  return loop.left > 0;
}

void Conductor::next_row() {
  now_ = next_;
  loop_state_ = next_loop_state_;
  first_tick_tempo_ = tempo_;
  plays_ = 1;
  std::optional<Place> jump;
  int loop_row = -1;
  Loop* loop = loops_.data();
  for (const Cell& cell : cells()) {
    const int value = cell.parameter;
    switch (cell.effect) {
      case Effect::speed: (value < module_->rules.lowest_tempo ? speed_ : tempo_) = value; break;
      case Effect::pattern_delay: plays_ = 1 + value; break;
      case Effect::jump: jump = Place{value, 0}; break;
      case Effect::pattern_break: jump = Place{jump ? jump->order : now_.order + 1, value}; break;
      case Effect::pattern_loop:
        if (goes_round(*loop, value)) loop_row = loop->row;
        next_loop_state_ = 0;
        for (int i = 0; i < module_->channels; ++i) {
          if (loops_[i].left > 0)
            next_loop_state_ = Hasher().add(next_loop_state_, i, loops_[i].left).value();
        }
        break;
      default: break;
    }
    ++loop;
  }
  // The Amiga's timer takes a new tempo only once the tick that it is counting has run out.
  // The first row's is the song's own, and holds from the start.
  if (!module_->rules.amiga || !std::exchange(started_, true)) first_tick_tempo_ = tempo_;

  if (loop_row >= 0) {
    next_ = {now_.order, loop_row};
  } else if (jump) {
    // ProTracker spends a delay on the row that it has jumped to, which so is never heard.
    next_ = wrapped(*jump);
    if (plays_ > 1) next_ = wrapped({next_.order, next_.row + 1});
  } else {
    next_ = wrapped({now_.order, now_.row + 1});
  }
}

int Conductor::tick_frames(int tick) const {
  const Rules& rules = module_->rules;
  const int tempo = tick == 0 ? first_tick_tempo_ : tempo_;
  // Tempo 125 is 50 ticks a second.
  const int frames = rules.whole_hertz ? rules.mix_rate / (tempo * 2 / 5) : rules.mix_rate * 5 / (tempo * 2);
  return frames + rules.tick_overrun * (tick % speed_ == 0 ? 2 : 1);
}

std::int64_t Conductor::row_frames() const {
  const std::int64_t later_plays = plays_ - 1;
  return tick_frames(0) + later_plays * tick_frames(speed_) + std::int64_t{ticks() - plays_} * tick_frames(1);
}

std::int64_t measure(const Module& module) {
  const std::int64_t limit = max_song_length / 1s * module.rules.mix_rate;
  std::bitset<max_orders * rows_per_pattern> played;
  std::unordered_set<std::uint64_t> played_in_loops;
  Conductor conductor(module);
  std::int64_t frames = 0;
  while (frames <= limit) {
    conductor.next_row();
    const int place = conductor.order() * rows_per_pattern + conductor.row();
    if (conductor.loop_state() != 0) {
      if (!played_in_loops.insert(conductor.loop_state() + place).second) break;
    } else {
      if (played[place]) break;
      played[place] = true;
    }
    frames += conductor.row_frames();
  }
  return frames;
}

}  // namespace rb::tracker
