#include "host/sdl_speaker.hpp"

#include <SDL.h>
#include <fmt/core.h>

#include <array>

#include "host/sdl_timer.hpp"

namespace rb {

// A block is mixed while the one before it plays, so it is heard one buffer later.
Speaker::Speaker(Program& program, int buffer_frames)
    : program_(program),
      latency_(std::chrono::round<HostTime>(SongTime{buffer_frames})),
      origin_(host_now()) {
  const SDL_AudioSpec format{.freq = sample_rate,
                             .format = AUDIO_S16SYS,
                             .channels = 2,
                             .samples = static_cast<Uint16>(buffer_frames),
                             .callback = fill,
                             .userdata = this};
  if (SDL_InitSubSystem(SDL_INIT_AUDIO) == 0) device_ = SDL_OpenAudioDevice(nullptr, 0, &format, nullptr, 0);
  if (device_ != 0) {
    SDL_PauseAudioDevice(device_, 0);
  } else {
    fmt::print(stderr, "There is no sound device ({}), so this plays silently.\n", SDL_GetError());
  }
}

Speaker::~Speaker() { SDL_CloseAudioDevice(device_); }

void Speaker::fill(void* speaker, std::uint8_t* bytes, int count) {
  auto& self = *static_cast<Speaker*>(speaker);
  self.program_.mix({reinterpret_cast<std::int16_t*>(bytes), count / sizeof(std::int16_t)},
                    host_now() + self.latency_);
}

void Speaker::keep_time(HostTime now) {
  if (device_ != 0) return;
  constexpr SongTime block{256};
  const auto next = [&] { return origin_ + std::chrono::round<HostTime>(mixed_); };
  // A device loses the time for which its process is stopped, and so does this.
  if (now - next() > 500ms) origin_ += now - next();
  std::array<std::int16_t, 2 * block.count()> unheard{};
  for (; next() <= now; mixed_ += block) program_.mix(unheard, next());
}

}  // namespace rb
