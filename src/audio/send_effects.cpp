#include "audio/send_effects.hpp"

#include <algorithm>
#include <cmath>
#include <numbers>

namespace rb {
namespace {

constexpr int step = Synthesiser::step;

Signal plus(const Signal& signal, float gain, const Signal& other) {
  Signal sum;
  for (int at = 0; at < step; ++at) sum[at] = signal[at] + gain * other[at];
  return sum;
}

/// A Hadamard matrix, which passes every line to every other and multiplies the energy by their count.
template <std::size_t count>
void scatter(std::array<Signal, count>& lines) {
  for (std::size_t apart = 1; apart < count; apart *= 2) {
    for (std::size_t line = 0; line < count; ++line) {
      if ((line & apart) != 0) continue;
      const Signal difference = plus(lines[line], -1, lines[line + apart]);
      lines[line] = plus(lines[line], 1, lines[line + apart]);
      lines[line + apart] = difference;
    }
  }
}

}  // namespace

void Reverb::Delay::clear() {
  std::ranges::fill(ring_, 0);
  oldest_ = 0;
}

Signal Reverb::Delay::read() const {
  Signal signal;
  const std::size_t before_end = std::min(signal.size(), frames() - oldest_);
  std::copy_n(ring_.data(), step - before_end, std::copy_n(&ring_[oldest_], before_end, signal.data()));
  return signal;
}

void Reverb::Delay::write(const Signal& signal) {
  const std::size_t before_end = std::min(signal.size(), frames() - oldest_);
  std::copy_n(signal.data(), before_end, &ring_[oldest_]);
  std::copy_n(signal.data() + before_end, step - before_end, ring_.data());
  oldest_ = before_end < signal.size() ? step - before_end : (oldest_ + step) % frames();
}

// The lengths are primes, so that echoes do not fall together.
Reverb::Reverb()
    : diffusers_{Delay(149), Delay(383)}, lines_{Delay(1693), Delay(1931), Delay(2203), Delay(2437),
                                                 Delay(2741), Delay(3023), Delay(3373), Delay(3761)} {
  constexpr double frames_to_lose_60_db = 0.93 * sample_rate;
  for (int line = 0; line < line_count; ++line) {
    decays_[line] = std::pow(1e-3, lines_[line].frames() / frames_to_lose_60_db) / std::sqrt(line_count);
  }
}

void Reverb::clear() noexcept {
  for (Delay& diffuser : diffusers_) diffuser.clear();
  for (Delay& line : lines_) line.clear();
}

void Reverb::add(Signal send, StereoSignal& sound) noexcept {
  constexpr float diffusion = 0.6F, level = 0.68F, width = 0.49F;
  // The constant keeps silence from decaying into slow, denormal numbers.
  for (float& sample : send) sample += 1e-18F;
  for (Delay& diffuser : diffusers_) {
    const Signal delayed = diffuser.read(), entering = plus(send, diffusion, delayed);
    diffuser.write(entering);
    send = plus(delayed, -diffusion, entering);
  }
  std::array<Signal, line_count> echoes;
  for (int line = 0; line < line_count; ++line) echoes[line] = plus({}, decays_[line], lines_[line].read());
  scatter(echoes);
  // Unlike signs keep the lines from all starting out as one.
  constexpr std::array<float, line_count> signs{1, 1, 1, -1, 1, -1, -1, -1};
  for (int line = 0; line < line_count; ++line) lines_[line].write(plus(echoes[line], signs[line], send));
  const Signal &middle = echoes[3], &side = echoes[5];
  sound[0] = plus(sound[0], level, plus(middle, width, side));
  sound[1] = plus(sound[1], level, plus(middle, -width, side));
}

void Chorus::add(const Signal& send, StereoSignal& sound) noexcept {
  constexpr int period = 2500;  // In steps: 0.3 Hz.
  constexpr float level = 0.61F, mean_delay = 240, depth = 192;
  static_assert(mean_delay + depth < memory && mean_delay - depth >= 1);
  std::copy(recent_.begin() + step, recent_.end(), recent_.begin());
  std::ranges::copy(send, recent_.begin() + memory);
  phase_ = (phase_ + 1) % period;
  const float swing = std::sin(2 * std::numbers::pi_v<float> * phase_ / period);
  for (int side = 0; side < 2; ++side) {
    const float reach = side == 0 ? depth : -depth;
    const float first = memory - mean_delay + reach * swing_, pace = 1 + reach * (swing - swing_) / step;
    for (int at = 0; at < step; ++at) {
      const float place = first + pace * at;
      const int before = static_cast<int>(place);
      sound[side][at] +=
          level * (recent_[before] + (recent_[before + 1] - recent_[before]) * (place - before));
    }
  }
  swing_ = swing;
}

}  // namespace rb
