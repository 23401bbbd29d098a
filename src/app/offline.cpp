#include "app/offline.hpp"

#include <cctype>

#include "rasterbeat/gfx/blit.hpp"
#include "rasterbeat/io/image.hpp"

#include "rasterbeat/io/video.hpp"

namespace rb {
namespace {

constexpr int gif_rate = 25;  // A GIF counts in hundredths of a second.
constexpr int usual_rate = 60;
constexpr int least_width = 640;  // Viewers blur what they enlarge.

class Film {
 public:
  Film(const std::filesystem::path& path, const std::function<void()>& check)
      : format_(path.extension().string()) {
    for (char& letter : format_) letter = static_cast<char>(std::tolower(static_cast<unsigned char>(letter)));
    if (format_ == ".png") {
      still_.emplace(path);
    } else if (format_ == ".gif" || format_ == ".mp4") {
      video_.emplace(path, format_ == ".gif" ? VideoFormat::gif : VideoFormat::mp4, rate(), check);
    } else {
      throw Error(path.string(), "a recording must end in .png, .gif or .mp4");
    }
  }

  int rate() const { return format_ == ".gif" ? gif_rate : usual_rate; }

  void add(const Picture& picture, std::span<const std::int16_t> stereo) {
    const Size shown = picture.shown_size();
    const int zoom = (least_width + shown.width - 1) / shown.width;
    const Size size{shown.width * zoom, shown.height * zoom};
    // A video keeps its first size.
    if (frame_.size() == Size{} || (still_ && frame_.size() != size)) frame_ = Surface(size);
    blit_scaled(frame_, picture.pixels, frame_.view().bounds());
    if (format_ == ".gif") video_->add_frame({frame_});
    if (format_ != ".mp4") return;
    // An MP4 keeps one colour for every two pixels each way.
    video_->add_frame({frame_, frame_.size().width < 2 * least_width ? Size{2, 2} : Size{1, 1}});
    video_->add_sound(stereo);
  }

  void finish() {
    if (frame_.size() == Size{}) throw Error("the program ended before its first frame");
    if (video_) return video_->finish();
    still_->write(encode_png(frame_));
    still_->commit();
  }

 private:
  std::string format_;
  std::optional<PendingFile> still_;
  std::optional<VideoWriter> video_;
  Surface frame_;
};

}  // namespace

void run_offline(Program& program, const std::filesystem::path& film_path,
                 const std::function<void()>& check) {
  std::optional<Film> film;
  if (!film_path.empty()) film.emplace(film_path, check);
  const SongTime interval = SongTime(1s) / (film ? film->rate() : usual_rate);
  std::vector<std::int16_t> stereo(2 * interval.count());
  for (SongTime time{};; time += interval) {
    check();
    const HostTime now = std::chrono::round<HostTime>(time);
    const std::optional<Picture> picture = program.frame(now, {});
    if (!picture) break;
    program.mix(stereo, now);
    if (film) film->add(*picture, stereo);
  }
  if (film) film->finish();
}

}  // namespace rb
