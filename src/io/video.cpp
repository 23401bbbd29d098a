#include "rasterbeat/io/video.hpp"

#include <fmt/core.h>
#include <spawn.h>
#include <sys/socket.h>
#include <sys/wait.h>
#include <unistd.h>

#include <array>
#include <csignal>
#include <utility>

extern char** environ;

namespace rb {
namespace {

// The prefix keeps ffmpeg from reading a name as an option or a URL.
std::string file_argument(const PendingFile& file) { return "file:" + file.path().string(); }

// Scratch space has to be a real file, even where the video goes to a device.
std::filesystem::path scratch_beside(const std::filesystem::path& path) {
  return path.parent_path() / ".rasterbeat-scratch";
}

}  // namespace

// Its input is a socket, since writing to a pipe whose reader has died would end this process.
class VideoWriter::Ffmpeg {
 public:
  explicit Ffmpeg(std::vector<std::string> words) {
    words.insert(words.begin(), {"ffmpeg", "-nostdin", "-y", "-loglevel", "error"});
    std::vector<char*> arguments;
    arguments.reserve(words.size() + 1);
    for (std::string& word : words) arguments.push_back(word.data());
    arguments.push_back(nullptr);

    std::array<int, 2> ends{};
    if (::socketpair(AF_UNIX, SOCK_STREAM, 0, ends.data()) != 0) throw Error("cannot start ffmpeg");
    posix_spawn_file_actions_t actions;
    posix_spawn_file_actions_init(&actions);
    posix_spawn_file_actions_adddup2(&actions, ends[1], STDIN_FILENO);
    posix_spawn_file_actions_addclose(&actions, ends[0]);
    const int failure = posix_spawnp(&process_, "ffmpeg", &actions, nullptr, arguments.data(), environ);
    posix_spawn_file_actions_destroy(&actions);
    ::close(ends[1]);
    input_ = ends[0];
    if (failure == 0) return;
    ::close(input_);
    throw Error(
        "GIF and MP4 need the program ffmpeg: install it (on Debian, apt install ffmpeg), or record a PNG");
  }
  Ffmpeg(const Ffmpeg&) = delete;
  Ffmpeg& operator=(const Ffmpeg&) = delete;

  ~Ffmpeg() {
    ::close(input_);
    if (process_ == 0) return;
    ::kill(process_, SIGKILL);
    ::waitpid(process_, nullptr, 0);
  }

  void send(std::span<const std::byte> bytes) const {
    while (!bytes.empty()) {
      const ssize_t sent = ::send(input_, bytes.data(), bytes.size(), MSG_NOSIGNAL);
      if (sent < 0) throw Error(failed);
      bytes = bytes.subspan(sent);
    }
  }

  void finish() {
    ::shutdown(input_, SHUT_WR);
    int status = 0;
    if (::waitpid(std::exchange(process_, 0), &status, 0) < 0 || status != 0) throw Error(failed);
  }

 private:
  static constexpr std::string_view failed = "ffmpeg failed, so no video was written";

  pid_t process_ = 0;
  int input_ = -1;
};

VideoWriter::VideoWriter(const std::filesystem::path& path, VideoFormat format, int frames_per_second)
    : format_(format),
      frames_per_second_(frames_per_second),
      output_(path),
      pictures_(scratch_beside(path)),
      sound_(scratch_beside(path)) {}

VideoWriter::~VideoWriter() = default;

void VideoWriter::add_frame(const Picture& picture) {
  const ConstSurfaceView pixels = picture.pixels;
  if (!encoder_) {
    const Size shown = picture.shown_size();
    const std::string scale = fmt::format("scale={}:{}:flags=neighbor,", shown.width, shown.height);
    std::vector<std::string> words{"-f",       "rawvideo",
                                   "-pix_fmt", "rgb565le",
                                   "-s",       fmt::format("{}x{}", pixels.width, pixels.height),
                                   "-r",       std::to_string(frames_per_second_),
                                   "-i",       "pipe:0",
                                   "-vf"};
    if (format_ == VideoFormat::gif) {
      // A palette for each frame keeps memory flat, where one for all would hold every frame back.
      const std::string palette =
          "split[a][b];[a]palettegen=stats_mode=single[p];[b][p]paletteuse=new=1:dither=none";
      words.insert(words.end(), {scale + palette, "-f", "gif", file_argument(output_)});
    } else {
      words.insert(words.end(),
                   {scale + "pad=ceil(iw/2)*2:ceil(ih/2)*2", "-pix_fmt", "yuv420p", "-c:v", "libx264",
                    "-preset", "veryfast", "-crf", "18", "-f", "mp4", file_argument(pictures_)});
    }
    encoder_ = std::make_unique<Ffmpeg>(std::move(words));
  }
  for (int y = 0; y < pixels.height; ++y)
    encoder_->send(std::as_bytes(std::span(pixels.row(y), pixels.width)));
}

void VideoWriter::add_sound(std::span<const std::int16_t> stereo) {
  sound_.write({reinterpret_cast<const std::uint8_t*>(stereo.data()), stereo.size_bytes()});
}

// Sound joins in a second run: fed two streams at once, ffmpeg may wait for one while we wait on the other.
void VideoWriter::finish() {
  if (!encoder_) throw Error("a video needs at least one frame");
  encoder_->finish();
  if (format_ == VideoFormat::mp4) {
    Ffmpeg({"-f",
            "mp4",
            "-i",
            file_argument(pictures_),
            "-f",
            "s16le",
            "-ar",
            std::to_string(sample_rate),
            "-ac",
            "2",
            "-i",
            file_argument(sound_),
            "-c:v",
            "copy",
            "-c:a",
            "aac",
            "-b:a",
            "192k",
            "-movflags",
            "+faststart",
            "-f",
            "mp4",
            file_argument(output_)})
        .finish();
  }
  output_.commit();
}

}  // namespace rb
