// There is no ffmpeg to start, so no writer can be made.
#pragma clang diagnostic ignored "-Wunused-private-field"
#include "rasterbeat/io/video.hpp"

namespace rb {

class Ffmpeg {};

VideoWriter::VideoWriter(
    const std::filesystem::path& path, VideoFormat format, int frames_per_second,
    std::function<void()>)  // NOLINT(performance-unnecessary-value-param): the desktop keeps it.
    : format_(format), frames_per_second_(frames_per_second), output_(path), pictures_(path), sound_(path) {
  throw Error(path.string(), "the web build does not write video");
}

VideoWriter::~VideoWriter() = default;
void VideoWriter::add_frame(const Picture&) {}
void VideoWriter::add_sound(std::span<const std::int16_t>) {}
void VideoWriter::finish() {}

}  // namespace rb
