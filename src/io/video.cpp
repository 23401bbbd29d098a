#include "rasterbeat/io/video.hpp"

#include <fmt/core.h>

#include <sstream>

#include "io/ffmpeg.hpp"

namespace rb {
namespace {

namespace fs = std::filesystem;

// The words of `options`, then a file. Its prefix keeps ffmpeg from reading the name as an option or a URL.
void add_file(std::vector<std::string>& words, const std::string& options, const PendingFile& file) {
  std::istringstream text(options);
  for (std::string word; text >> word;) words.push_back(word);
  words.push_back("file:" + file.path().string());
}

// Scratch space has to be a real file, even where the video goes to a device.
fs::path scratch_for(const fs::path& path) {
  std::error_code missing;
  return fs::is_other(path, missing) ? fs::temp_directory_path() / "rasterbeat-scratch" : path;
}

}  // namespace

VideoWriter::VideoWriter(const fs::path& path, VideoFormat format, int frames_per_second,
                         std::function<void()> while_waiting)
    : name_(path.string()),
      format_(format),
      frames_per_second_(frames_per_second),
      while_waiting_(std::move(while_waiting)),
      output_(path),
      pictures_(scratch_for(path)),
      sound_(scratch_for(path)) {}

VideoWriter::~VideoWriter() = default;

void VideoWriter::add_frame(const Picture& picture) {
  const ConstSurfaceView pixels = picture.pixels;
  if (!encoder_) {
    const Size shown = picture.shown_size();
    const std::string input =
        fmt::format("-f rawvideo -pix_fmt rgb565le -s {}x{} -r {} -i pipe:0 -vf scale={}:{}:flags=neighbor,",
                    pixels.width, pixels.height, frames_per_second_, shown.width, shown.height);
    std::vector<std::string> words;
    if (format_ == VideoFormat::gif) {
      // A palette for each frame keeps memory flat, where one for all would hold every frame back.
      add_file(
          words,
          input + "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=none -f gif",
          output_);
    } else {
      add_file(
          words,
          input +
              "pad=ceil(iw/2)*2:ceil(ih/2)*2 -pix_fmt yuv420p -c:v libx264 -preset veryfast -crf 18 -f mp4",
          pictures_);
    }
    encoder_ = std::make_unique<Ffmpeg>(std::move(words), name_, while_waiting_);
  }
  const int rows_at_once = pixels.pitch == pixels.width ? pixels.height : 1;
  for (int y = 0; y < pixels.height; y += rows_at_once)
    encoder_->send(std::as_bytes(std::span(pixels.row(y), pixels.width * rows_at_once)));
}

void VideoWriter::add_sound(std::span<const std::int16_t> stereo) {
  sound_.write({reinterpret_cast<const std::uint8_t*>(stereo.data()), stereo.size_bytes()});
}

// Sound joins in a second run: fed two streams at once, ffmpeg may wait for one while we wait on the other.
void VideoWriter::finish() {
  if (!encoder_) throw Error("a video needs at least one frame");
  encoder_->finish();
  if (format_ == VideoFormat::mp4) {
    std::vector<std::string> words;
    add_file(words, "-f mp4 -i", pictures_);
    add_file(words, fmt::format("-f s16le -ar {} -ac 2 -i", sample_rate), sound_);
    add_file(words, "-c:v copy -c:a aac -b:a 192k -movflags +faststart -f mp4", output_);
    Ffmpeg(std::move(words), name_, while_waiting_).finish();
  }
  output_.commit();
}

}  // namespace rb
