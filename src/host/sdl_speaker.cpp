#include "host/sdl_speaker.hpp"

#include <SDL.h>

#include <algorithm>
#include <array>
#include <bit>
#include <thread>
#include <utility>

#include "host/sdl_timer.hpp"

namespace rb {
namespace {

// A device that asks for nothing for this long has stalled.
constexpr HostTime stall = 500ms;
// One that was asleep, such as a headset, takes its first sound at once and then needs longer.
constexpr HostTime waking = 3s;
constexpr SongTime first_sound = 200ms;
// A sound server that restarts announces nothing, so a lost device is sought at doubling intervals.
constexpr HostTime shortest_retry = 500ms, longest_retry = 16s;
// SDL asks for a power of two.
Uint16 buffer_of(int frames) { return std::bit_ceil<Uint16>(std::clamp(frames, 32, 8192)); }

}  // namespace

Speaker::~Speaker() { close(); }

// A stalled device may wake at any moment, and the program's `mix` must not run twice at once.
void Speaker::mix(std::span<std::int16_t> stereo, HostTime heard) {
  if (mixing_.test_and_set(std::memory_order_acquire)) {
    std::ranges::fill(stereo, 0);
    return;
  }
  program_.mix(stereo, heard);
  mixing_.clear(std::memory_order_release);
}

void Speaker::fill(void* speaker, std::uint8_t* bytes, int count) {
  auto& self = *static_cast<Speaker*>(speaker);
  const std::span stereo(reinterpret_cast<std::int16_t*>(bytes), count / sizeof(std::int16_t));
  self.frames_ += stereo.size() / 2;
  // A block is mixed while the one before it plays, so it is heard one buffer later.
  self.mix(stereo, host_now() + std::chrono::round<HostTime>(SongTime(stereo.size() / 2)));
}

void Speaker::open() {
  close();
  const SDL_AudioSpec format{.freq = sample_rate,
                             .format = AUDIO_S16SYS,
                             .channels = 2,
                             .samples = buffer_of(buffer_frames_),
                             .callback = fill,
                             .userdata = this};
  if (SDL_WasInit(SDL_INIT_AUDIO) != 0 || SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) {
    device_ = SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
  }
  trouble_ = device_ != 0 ? "" : "There is no sound device (" + std::string(SDL_GetError()) + ")";
  SDL_FlushEvent(SDL_AUDIODEVICEADDED);  // Starting announces the devices that were there already.
  waited_ = {};
  frames_ = 0;
  if (device_ != 0) SDL_PauseAudioDevice(device_, 0);
}

// Closing waits for the device's thread, so one that shows no sign of life is only paused, and left.
void Speaker::close() {
  if (device_ != 0) {
    const std::int64_t before = frames_;
    for (; frames_ == before && waited_ < stall; waited_ += 1ms) std::this_thread::sleep_for(1ms);
    SDL_PauseAudioDevice(device_, 1);
    if (frames_ != before) {
      SDL_CloseAudioDevice(device_);
    } else {
      abandoned_one_ = true;
    }
    device_ = 0;
  }
  // Ending audio that never started would end SDL's events too.
  if (!abandoned_one_ && SDL_WasInit(SDL_INIT_AUDIO) != 0) SDL_QuitSubSystem(SDL_INIT_AUDIO);
}

void Speaker::watch_device(HostTime now) {
  // While the whole process is stopped, the device is not to blame.
  waited_ += std::min<HostTime>(now - tended_, stall / 5);
  const std::int64_t frames = frames_;
  if (std::exchange(frames_seen_, frames) != frames) waited_ = {};
  if (SDL_GetAudioDeviceStatus(device_) == SDL_AUDIO_STOPPED) {
    close();
    trouble_ = "The sound device is gone";
    retry_pause_ = shortest_retry;
    retry_at_ = now + retry_pause_;
  } else {
    trouble_ =
        waited_ < (SongTime(frames) < first_sound ? waking : stall) ? "" : "The sound device has stalled";
  }
}

void Speaker::mix_unheard(HostTime now) {
  constexpr SongTime block{256};
  const auto next = [&] { return origin_ + std::chrono::round<HostTime>(unheard_); };
  // A device loses the time for which its process is stopped, and so does this.
  if (now - next() > stall) origin_ += now - next();
  std::array<std::int16_t, 2 * block.count()> stereo{};
  for (; next() <= now; unheard_ += block) mix(stereo, next());
}

void Speaker::device_appeared() {
  if (!trouble_.empty()) retry_at_ = tended_;
}

void Speaker::tend(HostTime now, int buffer_frames, std::vector<HostEvent>& events) {
  if (device_ != 0) watch_device(now);
  tended_ = now;
  if (std::exchange(buffer_frames_, buffer_frames) != buffer_frames || (retry_at_ && now >= *retry_at_)) {
    open();
    retry_pause_ = device_ == 0 ? std::min(2 * retry_pause_, longest_retry) : HostTime{};
    retry_at_ = retry_pause_ > 0s ? std::optional(now + retry_pause_) : std::nullopt;
  }
  const bool silent = !trouble_.empty();
  if (std::exchange(silent_, silent) != silent) {
    events.push_back({.time = now,
                      .kind = HostEvent::Kind::notice,
                      .text = silent ? trouble_ + ", so this plays silently." : "The sound is back."});
    origin_ = host_now();
    unheard_ = {};
  }
  if (silent) mix_unheard(host_now());
}

}  // namespace rb
