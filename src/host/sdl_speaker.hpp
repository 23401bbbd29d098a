#pragma once

#include "rasterbeat/runtime/program.hpp"

namespace rb {

/// Plays a program's sound for as long as it lives.
class Speaker {
 public:
  Speaker(Program& program, int buffer_frames);
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  /// With no device, mixes and discards the sound up to `now`, since samples are the song's clock.
  void keep_time(HostTime now);

 private:
  static void fill(void* speaker, std::uint8_t* bytes, int count);

  Program& program_;
  HostTime latency_;
  std::uint32_t device_ = 0;
  HostTime origin_;
  SongTime mixed_{};
};

}  // namespace rb
