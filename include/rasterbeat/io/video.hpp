#pragma once

#include <memory>

#include "rasterbeat/io/file.hpp"
#include "rasterbeat/runtime/program.hpp"

namespace rb {

enum class VideoFormat : std::uint8_t { gif, mp4 };

/// Writes a video through the `ffmpeg` program, whole or not at all. Each call throws if ffmpeg is missing or
/// fails.
class VideoWriter {
 public:
  VideoWriter(const std::filesystem::path& path, VideoFormat format, int frames_per_second);
  ~VideoWriter();

  /// All must have the same size.
  void add_frame(const Picture& picture);

  /// 48 kHz, from the time of the first frame. An MP4 needs some; a GIF takes none.
  void add_sound(std::span<const std::int16_t> stereo);

  void finish();

 private:
  class Ffmpeg;

  VideoFormat format_;
  int frames_per_second_;
  PendingFile output_, pictures_, sound_;  // The last two are never committed.
  std::unique_ptr<Ffmpeg> encoder_;
};

}  // namespace rb
