#pragma once

#include <atomic>
#include <optional>
#include <vector>

#include "rasterbeat/runtime/program.hpp"

namespace rb {

/// Plays a program's sound for as long as it lives. Samples are the song's clock, so while there is no
/// working device it mixes them all the same, and throws them away.
class Speaker {
 public:
  /// Opens no device until the first `tend`.
  explicit Speaker(Program& program) : program_(program) {}
  Speaker(const Speaker&) = delete;
  Speaker& operator=(const Speaker&) = delete;
  ~Speaker();

  /// Call it once a frame. Adds a notice to `events` when sound is lost, and when it is back.
  void tend(HostTime now, int buffer_frames, std::vector<HostEvent>& events);
  /// If there is no sound, the next `tend` tries again.
  void device_appeared();

 private:
  static void fill(void* speaker, std::uint8_t* bytes, int count);
  void mix(std::span<std::int16_t> stereo, HostTime heard);
  void open();
  void close();
  void watch_device(HostTime now);
  void mix_unheard(HostTime now);

  Program& program_;
  std::uint32_t device_ = 0;
  int buffer_frames_ = -1;
  std::string trouble_;  // Why there is no sound. Empty while there is.
  bool silent_ = false;
  bool abandoned_one_ = false;

  std::atomic_flag mixing_;
  std::atomic<std::int64_t> frames_ = 0;  // That the device has asked for.
  std::int64_t frames_seen_ = 0;
  HostTime tended_{}, waited_{};

  std::optional<HostTime> retry_at_;
  HostTime retry_pause_{};  // Zero unless a device was lost.

  HostTime origin_{};
  SongTime unheard_{};
};

}  // namespace rb
