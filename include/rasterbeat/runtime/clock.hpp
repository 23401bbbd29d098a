#pragma once

#include <array>
#include <optional>

#include "rasterbeat/audio/mixer.hpp"

namespace rb {

/// The song's time as a game should see it: smooth as the host's timer, true as the samples played.
/// It never runs backwards, and it stands still while the sound does.
class SongClock {
 public:
  /// Waits at `start` for the first position. Make a new clock after each play, seek or resume.
  explicit SongClock(SongTime start = {}) : time_(start) {}

  /// Call it once a frame, with the mixer's newest position.
  SongTime advance(HostTime now, std::optional<AudioPosition> audio);

  SongTime time() const { return time_; }

  /// The song's time at a moment near the last `advance`, such as that of a key press.
  SongTime at(HostTime moment) const { return time_ + std::chrono::round<SongTime>(moment - now_); }

 private:
  struct Report {
    HostTime host{};
    HostTime lead{};  // The song's time less the host's.
  };

  void hear(AudioPosition audio);
  HostTime audio_lead() const;

  SongTime time_;
  HostTime now_{};
  HostTime lead_{};
  std::array<Report, 128> reports_{};
  std::size_t report_count_ = 0;
};

}  // namespace rb
