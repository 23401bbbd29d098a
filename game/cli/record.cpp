#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "cli/replay_file.hpp"
#include "rasterbeat/gfx/blit.hpp"
#include "rasterbeat/io/image.hpp"
#include "rasterbeat/io/video.hpp"
#include "shell/soundtrack.hpp"

namespace game {
namespace {

constexpr int gif_rate = 25;  // A GIF counts in hundredths of a second.
constexpr int mp4_rate = 60;
constexpr SongTime gif_length = 10s;
constexpr SongTime results_time = 3s;
// Played and thrown away before the first frame, so that particles, camera and reverb are as they would be.
constexpr SongTime warm_up = 1s;

// A game, filmed frame by frame from some time on.
class Shoot {
 public:
  Shoot(const rb::Song& song, Playthrough& game, const StageOptions& options, Soundtrack* soundtrack,
        SongTime from, int frames_per_second)
      : game_(game),
        frame_(options),
        stage_(song, game, options),
        soundtrack_(soundtrack),
        now_(from - warm_up),
        interval_(SongTime(1s) / frames_per_second),
        stereo_(2 * interval_.count()) {
    while (game.now() + 1s < now_ && !game.over()) game.advance_to(game.now() + 1s);
    if (soundtrack != nullptr) soundtrack->start(song, game, now_);
    while (now_ < from) next();
  }

  rb::Picture next() {
    game_.advance_to(now_);
    if (soundtrack_ != nullptr) {
      soundtrack_->follow(game_, now_);
      soundtrack_->mixer().render(stereo_, {});
    }
    stage_.draw(frame_.pen(), now_);
    now_ += interval_;
    return frame_.finish(game_.world().palette());
  }

  SongTime now() const { return now_; }
  std::span<const std::int16_t> sound() const { return stereo_; }

 private:
  Playthrough& game_;
  Frame frame_;
  Stage stage_;
  Soundtrack* soundtrack_;
  SongTime now_, interval_;
  std::vector<std::int16_t> stereo_;
};

void record_still(const Request& request, const rb::Song& song, Playthrough& game) {
  const std::vector<Target>& targets = game.outline().chart.targets;
  const SongTime just_after_a_hit = targets.empty() ? 5s : targets[targets.size() / 3].time + 80ms;
  const SongTime at = request.at ? rb::from_seconds(*request.at) : just_after_a_hit;
  Shoot shoot(song, game, stage_for(request, settings_for(request), game.mode().display), nullptr, at,
              gif_rate);
  const rb::Picture picture = shoot.next();
  rb::Surface still(picture.shown_size());
  rb::blit_scaled(still, picture.pixels, still.view().bounds());
  const std::vector<std::uint8_t> png = rb::encode_png(still);
  const InterruptGuard guard(request.output);
  rb::write_file(request.output, png);
}

void record_video(const Request& request, const rb::Song& song, Playthrough& game, rb::VideoFormat format,
                  bool flawless) {
  const bool gif = format == rb::VideoFormat::gif;
  const Settings settings = settings_for(request);
  const InterruptGuard guard(request.output);
  Speakers speakers;
  std::optional<Soundtrack> soundtrack;
  if (!gif) soundtrack.emplace(speakers, game.mode(), settings, flawless);

  const SongTime from = request.at ? rb::from_seconds(*request.at) : game.now();
  SongTime end = gif ? from + gif_length : std::max(game.outline().end(), from) + results_time;
  if (request.seconds) end = from + rb::from_seconds(*request.seconds);
  const int rate = gif ? gif_rate : mp4_rate;
  rb::VideoWriter video(request.output, format, rate, [&] { guard.check(); });
  Shoot shoot(song, game, stage_for(request, settings, game.mode().display), gif ? nullptr : &*soundtrack,
              from, rate);
  Progress progress("Recording", (end - from).count());
  do {
    guard.check();
    video.add_frame(shoot.next());
    if (!gif) video.add_sound(shoot.sound());
    if (!game.over() && !request.seconds && !gif)
      end = std::max(end, game.now() + results_time);  // Overtime.
    if (game.over() && !request.seconds) end = std::min(end, game.now() + results_time);
    progress.show((shoot.now() - from).count());
  } while (shoot.now() < end);
  video.finish();
}

void record(const Request& request, const rb::Song& song, Playthrough& game, bool flawless) {
  const SongTime last = std::max(song.length, game.outline().end() + game.mode().overtime) + results_time;
  if (request.at && rb::from_seconds(*request.at) > last) {
    throw rb::Error(input_path(request).string(), fmt::format("--at {} is past the game's end at {:.1f} s",
                                                              *request.at, rb::to_seconds(last)));
  }
  const std::string extension = extension_of(request.output);
  if (extension == ".png") {
    record_still(request, song, game);
  } else {
    record_video(request, song, game, extension == ".gif" ? rb::VideoFormat::gif : rb::VideoFormat::mp4,
                 flawless);
  }
}

}  // namespace

int record_command(const Request& request) {
  const std::string extension = extension_of(request.output);
  if (extension != ".png" && extension != ".gif" && extension != ".mp4") {
    throw UsageError(request.output, "a recording must end in .png, .gif or .mp4");
  }
  protect_input(input_path(request), request.output);
  if (is_replay_file(request.input)) {
    const Replay replay = load_replay(request.input);
    const Level level = open_level_of(replay, request);
    protect_input(level.song_path, request.output);
    if (const std::optional<std::string> difference = verify(replay))
      report(request.input + ": " + *difference);
    Playthrough game(*level.mode, replay);
    record(request, *level.song, game, false);
  } else {
    const Level level = open_level(request);
    const auto bot = named<BotKind>(bot_names, request.bot);
    Playthrough game(*level.mode, level.outline, bot);
    record(request, *level.song, game, bot == BotKind::perfect);
  }
  return 0;
}

}  // namespace game
