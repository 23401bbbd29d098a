#pragma once

#include <algorithm>
#include <cstdint>
#include <span>
#include <string_view>

namespace rb {

/// What turns a clip's frames.
enum class Drive : std::uint8_t { time, movement };

/// A named state, such as "walk": a run of cells in a sprite sheet.
struct Clip {
  std::string_view name;
  int first = 0, count = 1;
  std::int64_t pace = 1;  ///< How long a frame lasts, in the caller's unit of time or of distance.
  bool loops = true;      ///< Otherwise it stays on its last frame.
  Drive drive = Drive::time;

  /// The cell shown after this much time or distance. Any values are safe.
  constexpr int frame_at(std::int64_t progress) const {
    const std::int64_t turns = std::max<std::int64_t>(progress, 0) / std::max<std::int64_t>(pace, 1);
    const std::int64_t frames = std::max(count, 1);
    return first + static_cast<int>(loops ? turns % frames : std::min(turns, frames - 1));
  }
};

/// Which clip is playing, and how far it has got. Without clips it shows cell 0.
class Animation {
 public:
  Animation() = default;
  /// Starts on the first of `clips`, which must outlive it.
  explicit Animation(std::span<const Clip> clips) : clips_(clips) {}

  /// Starts the clip of that name, unless it is playing already. Throws if there is none.
  void play(std::string_view name);

  /// The clip takes whichever of the two drives it.
  void advance(std::int64_t time, std::int64_t distance = 0);

  int frame() const { return clips_.empty() ? 0 : clips_[playing_].frame_at(progress_); }

 private:
  std::span<const Clip> clips_;
  std::size_t playing_ = 0;
  std::int64_t progress_ = 0;
};

}  // namespace rb
