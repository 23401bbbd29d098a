#pragma once

#include <functional>
#include <memory>
#include <string>

#include "rasterbeat/io/file.hpp"
#include "rasterbeat/runtime/program.hpp"

namespace rb {

class Ffmpeg;

enum class VideoFormat : std::uint8_t { gif, mp4 };

/// Writes a video through the `ffmpeg` program, whole or not at all. Each call throws if ffmpeg is missing or
/// fails.
class VideoWriter {
 public:
  /// `while_waiting` is called every 50 ms or sooner while ffmpeg is awaited, and may throw to give up.
  VideoWriter(const std::filesystem::path& path, VideoFormat format, int frames_per_second,
              std::function<void()> while_waiting = {});
  ~VideoWriter();

  /// All must have the same size.
  void add_frame(const Picture& picture);

  /// 48 kHz, from the time of the first frame. An MP4 needs some; a GIF takes none.
  void add_sound(std::span<const std::int16_t> stereo);

  void finish();

 private:
  std::string name_;
  VideoFormat format_;
  int frames_per_second_;
  std::function<void()> while_waiting_;
  PendingFile output_, pictures_, sound_;  // The last two are never committed.
  std::unique_ptr<Ffmpeg> encoder_;
};

}  // namespace rb
