#include "rasterbeat/runtime/clock.hpp"

#include <algorithm>
#include <span>

namespace rb {
namespace {

constexpr HostTime half_life = 60ms;
constexpr HostTime snap_distance = 33ms;
constexpr HostTime memory = 500ms;
// Longer than the largest audio buffer: with no position for this long, the device has stalled.
constexpr HostTime stall = 120ms;

}  // namespace

void SongClock::hear(AudioPosition audio) {
  const Report report{audio.host, std::chrono::round<HostTime>(audio.song) - audio.host};
  if (report_count_ > 0) {
    if (reports_[(report_count_ - 1) % reports_.size()].host == report.host) return;
    // Sound was lost, so what came before says nothing of where it is now.
    if (audio_lead() - report.lead > snap_distance) report_count_ = 0;
  }
  reports_[report_count_++ % reports_.size()] = report;
}

// A callback can be late but never early, so the truest of the recent reports is the one that leads most.
HostTime SongClock::audio_lead() const {
  const Report& newest = reports_[(report_count_ - 1) % reports_.size()];
  HostTime lead = newest.lead;
  for (const Report& report : std::span(reports_).first(std::min(report_count_, reports_.size()))) {
    if (newest.host - report.host <= memory) lead = std::max(lead, report.lead);
  }
  return lead;
}

SongTime SongClock::advance(HostTime now, std::optional<AudioPosition> audio) {
  const HostTime elapsed = now - now_;
  now_ = now;
  if (!audio) return time_;
  const bool starting = report_count_ == 0;
  hear(*audio);

  const HostTime error = audio_lead() - lead_;
  if (starting || std::chrono::abs(error) > snap_distance) {
    lead_ += error;
  } else {
    // Close to 1 - 2^(-elapsed / half_life), for frames of any length.
    lead_ +=
        std::chrono::round<HostTime>(error * to_seconds(elapsed) / to_seconds(elapsed + half_life * 5 / 4));
  }
  time_ = std::max(time_, std::chrono::round<SongTime>(std::min(now, audio->host + stall) + lead_));
  return time_;
}

}  // namespace rb
