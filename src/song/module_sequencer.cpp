#include "song/module_sequencer.hpp"

#include <algorithm>
#include <utility>

namespace rb::tracker {
namespace {

constexpr int oscillator_steps = 64;
// 255 sin(x), rounded down, over a quarter of a turn.
constexpr std::array quarter_sine{0,   24,  49,  74,  97,  120, 141, 161, 180,
                                  197, 212, 224, 235, 244, 250, 253, 255};
// How far EFx gets on each tick towards the 128 at which it inverts another byte.
constexpr std::array invert_speeds{0, 5, 6, 7, 8, 10, 11, 13, 16, 19, 22, 26, 32, 43, 64, 128};

bool slides_to_note(const Cell& cell) {
  return cell.effect == Effect::portamento || cell.effect == Effect::portamento_and_volume;
}

int step_of(int period, const Rules& rules) {
  if (rules.whole_hertz) {
    const std::int64_t hertz = rules.clock / std::max(1, (period + period_unit / 2) / period_unit);
    return static_cast<int>((hertz << fraction_bits) / rules.mix_rate);
  }
  const std::int64_t divisor = std::int64_t{std::max(period, period_unit)} * rules.mix_rate;
  return static_cast<int>(((std::int64_t{rules.clock} * period_unit << fraction_bits) + divisor / 2) /
                          divisor);
}

}  // namespace

void Voice::pass_end() {
  // Keeping what is left over keeps the position's fraction, so the seam does not click.
  const std::int64_t over = position - (std::int64_t{sample->end} << fraction_bits);
  const bool looped = sample->loop_length > 0, swapped = queued != nullptr;
  if (swapped) sample = std::exchange(queued, nullptr);
  if (swapped && looped && sample->loop_length == 0 && over >> fraction_bits < sample->end) {
    position = over;
    return;
  }
  if (sample->loop_length == 0) {
    sample = nullptr;
    return;
  }
  position = (std::int64_t{sample->loop_start()} << fraction_bits) +
             over % (std::int64_t{sample->loop_length} << fraction_bits);
}

void Oscillator::set(int parameter) {
  if (parameter >> 4 != 0) speed = parameter >> 4;
  if ((parameter & 15) != 0) depth = parameter & 15;
}

void Oscillator::restart() {
  if ((shape & 4) == 0) phase = 0;
}

int Oscillator::value() const {
  constexpr int half = oscillator_steps / 2;
  const int along = phase % half;
  const bool rising = phase < half;
  int height = 255;
  if ((shape & 3) == 0) height = quarter_sine[std::min(along, half - along)];
  if ((shape & 3) == 1) height = rising ? along * 8 : 255 - along * 8;
  return (rising ? height : -height) * depth;
}

int Oscillator::next() {
  const int now = value();
  phase = (phase + speed) % oscillator_steps;
  return now;
}

void Channel::play(const Cell& cell, int tick, bool repeat, const Rules& rules, std::span<Sample> samples) {
  const int last_period = output.period;
  output.struck = false;
  if (tick == 0 && !repeat) read(cell, rules, samples);
  if (cell.effect != Effect::none) {
    if (tick == 0) apply_at_row_start(cell, rules);
    if (tick != 0 || repeat) apply_within_row(cell, rules);
    apply_on_every_tick(cell, tick, rules);
  }
  if (invert_speed_ != 0) invert_loop();
  output.period = period_;
  output.volume = volume_;
  if (cell.effect <= Effect::tremolo && period_ != 0) modulate(cell, tick, rules);
  if (output.period != last_period) output.voice.step = step_of(output.period, rules);
}

void Channel::read(const Cell& cell, const Rules& rules, std::span<Sample> samples) {
  if (const int overdue = std::exchange(overdue_period_, 0); overdue != 0 && !cell.has_note())
    period_ = overdue;
  if (cell.sample != 0) choose_sample(samples[cell.sample], rules);
  if (cell.effect == Effect::finetune) finetune_ = finetune_of(cell.parameter);
  if (!rules.amiga) offset_ = 0;
  if (cell.effect == Effect::offset) {
    if (cell.parameter != 0) offset_step_ = cell.parameter * 256;
    offset_ = std::min(offset_ + offset_step_, 1 << 20);
  }
  if (!cell.has_note()) return;
  if (slides_to_note(cell) && (period_ != 0 || rules.amiga)) {
    target_period_ = limited(period_of(cell.pitch, finetune_), rules);
  } else if (cell.effect == Effect::note_delay) {
    if (rules.amiga && period_ != 0) overdue_period_ = period_of(cell.pitch, finetune_);
  } else {
    start_note(cell.pitch, rules);
    // ProTracker adds the offset again, which later notes without a sample number hear.
    if (cell.effect == Effect::offset) offset_ += offset_step_;
  }
}

void Channel::choose_sample(Sample& sample, const Rules& rules) {
  sample_ = &sample;
  volume_ = sample.volume;
  finetune_ = sample.finetune;
  offset_ = 0;
  invert_index_ = 0;
  Voice& voice = output.voice;
  if (rules.swap == Swap::next_note || period_ == 0) return;
  if (voice.sample == nullptr) {
    // An Amiga's silent channel is still going round a tiny loop, so the new loop starts now.
    if (sample.loop_length == 0) return;
    voice.sample = &sample;
    voice.position = std::int64_t{sample.loop_start()} << fraction_bits;
  } else if (rules.swap == Swap::at_once) {
    voice.sample = &sample;
    voice.advance(0);
  } else {
    voice.queued = voice.sample == &sample ? nullptr : &sample;
  }
}

void Channel::start_note(int pitch, const Rules& rules) {
  period_ = limited(period_of(pitch, finetune_), rules);
  overdue_period_ = 0;
  vibrato_.restart();
  tremolo_.restart();
  strike();
}

void Channel::strike() {
  if (sample_ == nullptr || period_ == 0) return;
  Voice& voice = output.voice;
  voice.sample = sample_;
  voice.queued = nullptr;
  voice.position = std::int64_t{std::min(offset_, sample_->end)} << fraction_bits;
  voice.advance(0);
  output.struck = true;
}

void Channel::apply_at_row_start(const Cell& cell, const Rules& rules) {
  const int value = cell.parameter;
  switch (cell.effect) {
    case Effect::portamento: portamento_speed_ = value != 0 ? value : portamento_speed_; break;
    case Effect::vibrato: vibrato_.set(value); break;
    case Effect::tremolo: tremolo_.set(value); break;
    case Effect::pan: output.pan = value + value / 255; break;
    case Effect::coarse_pan: output.pan = value * 256 / 15; break;
    case Effect::volume: volume_ = std::min(value, full_volume); break;
    case Effect::fine_slide_up: slide(-value, rules); break;
    case Effect::fine_slide_down: slide(value, rules); break;
    case Effect::glissando: glissando_ = value != 0; break;
    case Effect::vibrato_shape: vibrato_.shape = value; break;
    case Effect::tremolo_shape: tremolo_.shape = value; break;
    case Effect::fine_volume_up: change_volume(value); break;
    case Effect::fine_volume_down: change_volume(-value); break;
    case Effect::invert_loop: invert_speed_ = invert_speeds[value]; break;
    default: break;
  }
}

void Channel::apply_within_row(const Cell& cell, const Rules& rules) {
  const int value = cell.parameter;
  if (slides_to_note(cell)) slide_to_target();
  switch (cell.effect) {
    case Effect::slide_up: slide(-value, rules); break;
    case Effect::slide_down: slide(value, rules); break;
    case Effect::portamento_and_volume:
    case Effect::vibrato_and_volume:
    case Effect::volume_slide: change_volume(value >> 4 != 0 ? value >> 4 : -value); break;
    default: break;
  }
}

void Channel::apply_on_every_tick(const Cell& cell, int tick, const Rules& rules) {
  const int value = cell.parameter;
  if (cell.effect == Effect::cut && tick == value) volume_ = 0;
  if (cell.effect == Effect::note_delay && tick == value && cell.has_note()) start_note(cell.pitch, rules);
  if (cell.effect == Effect::retrigger && value != 0 && tick % value == 0 &&
      (tick != 0 || !cell.has_note())) {
    strike();
  }
}

void Channel::modulate(const Cell& cell, int tick, const Rules& rules) {
  // ProTracker drops both oscillators on a row's first tick. Later trackers hold them.
  const auto swing = [&](Oscillator& oscillator) {
    return tick != 0 ? oscillator.next() : rules.amiga ? 0 : oscillator.value();
  };
  if (cell.effect == Effect::arpeggio && tick % 3 != 0) {
    output.period = arpeggio_period(tick % 3 == 1 ? cell.parameter >> 4 : cell.parameter & 15, rules);
    if (output.period == 0) output = {output.voice, period_, 0, output.pan};
  } else if (cell.effect == Effect::vibrato || cell.effect == Effect::vibrato_and_volume) {
    output.period = std::max(period_ + swing(vibrato_) * period_unit / 128, period_unit);
  } else if (cell.effect == Effect::tremolo) {
    output.volume = std::clamp(volume_ + swing(tremolo_) / 64, 0, full_volume);
  } else if (glissando_ && slides_to_note(cell)) {
    output.period = period_of(pitch(), finetune_);
  }
}

int Channel::arpeggio_period(int semitones, const Rules& rules) const {
  const int wanted = pitch() + semitones;
  if (!rules.amiga || wanted <= highest_amiga_pitch)
    return period_of(std::min(wanted, pitch_count - 1), finetune_);
  // ProTracker reads on past its table: a zero, which is silent, and then the lowest notes again.
  const int beyond = wanted - highest_amiga_pitch - 1;
  return beyond == 0 ? 0 : period_of(lowest_amiga_pitch + beyond, finetune_);
}

int Channel::limited(int period, const Rules& rules) const {
  if (!rules.amiga) {
    return std::clamp(period, rules.shortest_period * period_unit, rules.longest_period * period_unit);
  }
  return std::clamp(period, period_of(highest_amiga_pitch, finetune_),
                    period_of(lowest_amiga_pitch, finetune_));
}

void Channel::slide(int periods, const Rules& rules) {
  if (period_ != 0) period_ = limited(period_ + periods * period_unit, rules);
}

void Channel::slide_to_target() {
  if (target_period_ == 0 || period_ == 0) return;
  const int reach = portamento_speed_ * period_unit;
  period_ = std::clamp(target_period_, period_ - reach, period_ + reach);
  if (period_ == target_period_) target_period_ = 0;
}

void Channel::change_volume(int change) { volume_ = std::clamp(volume_ + change, 0, full_volume); }

void Channel::invert_loop() {
  invert_progress_ += invert_speed_;
  if (invert_progress_ < invert_speeds.back()) return;
  invert_progress_ = 0;
  if (sample_ == nullptr || sample_->loop_length == 0) return;
  invert_index_ = (invert_index_ + 1) % sample_->loop_length;
  std::vector<std::int8_t>& data = sample_->data;
  for (int i = sample_->loop_start() + invert_index_; i < std::ssize(data); i += sample_->loop_length) {
    data[i] = static_cast<std::int8_t>(~data[i]);
  }
}

Sequencer::Sequencer(const Module& module) : module_(module), conductor_(module), samples_(module.samples) {
  // An Amiga's channels run left, right, right, left. Half of its separation is kinder on headphones.
  for (int i = 0; i < max_channels; ++i) channels_[i].output.pan = (i + 1) % 4 < 2 ? 64 : 192;
}

int Sequencer::next_tick() {
  if (++tick_ == conductor_.ticks()) tick_ = 0;
  if (tick_ == 0) conductor_.next_row();
  const int within_play = tick_ % conductor_.speed();
  Channel* channel = channels_.data();
  for (const Cell& cell : conductor_.cells()) {
    if (cell.effect == Effect::filter && module_.rules.amiga) filtered_ = cell.parameter % 2 == 0;
    channel++->play(cell, within_play, within_play != tick_, module_.rules, samples_);
  }
  return conductor_.tick_frames(tick_);
}

}  // namespace rb::tracker
