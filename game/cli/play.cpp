#include <fmt/core.h>

#include <random>

#include "cli/commands.hpp"
#include "cli/replay_file.hpp"
#include "modes/modes.hpp"
#include "rasterbeat/core/text.hpp"
#include "rasterbeat/host/window.hpp"
#include "rasterbeat/io/assets.hpp"
#include "rasterbeat/io/file.hpp"
#include "shell/calibrator.hpp"
#include "shell/session.hpp"
#include "store/best_runs.hpp"

namespace game {
namespace {

void show(rb::Program& program, const std::string& title, const Settings& settings) {
  rb::run_in_window(program, {title + " - Rasterbeat", settings.audio_buffer, settings.frame_cap,
                              settings.vsync, settings.full_screen});
}

void print_result(bool cleared, const Tally& tally) {
  const std::string_view outcome = cleared ? "cleared" : tally.health == 0 ? "failed" : "stopped";
  fmt::print("{}: score {}, {} hit, {} missed, accuracy {:.2f}%, best combo {}, {:+} ms\n", outcome,
             tally.score, tally.hit(), tally.missed, tally.accuracy() / 100.0, tally.best_combo,
             tally.mean_error() / 1ms);
  std::fflush(stdout);
}

void expect_unlocked(const Mode& mode, int level) {
  if (level == 1) return;
  const Map before = mode.maps.read(rb::asset_path(mode.maps.bundled[level - 2]).string());
  if (!load_best_run(mode, before))
    throw rb::Error(fmt::format("level {} is locked: finish level {} first", level, level - 1));
}

// What cannot be loaded or stored must not end the game.
void reporting_errors(const std::function<void()>& work) {
  try {
    work();
  } catch (const rb::Error& error) {
    report(error.what());
  }
}

Attempt attempt_at(const Level& level, std::optional<BotKind> bot) {
  Attempt attempt{std::make_unique<Playthrough>(*level.mode, level.outline, bot), level.song};
  if (level.outline.is_map()) {
    attempt.song =
        std::make_shared<rb::Song>(open_song({.input = background_music(std::random_device()()).string()}));
    reporting_errors(
        [&] { attempt.ghost = load_best_run(*level.mode, level.outline.map).value_or(Replay{}).inputs; });
  }
  return attempt;
}

void show_session(const Request& request, const Level& level, SessionOptions options) {
  const Settings settings = settings_for(request);
  options.new_attempt = [&, make = options.new_attempt] {
    Attempt attempt = make();
    attempt.stage = stage_for(request, settings, level.mode->display);
    return attempt;
  };
  Speakers speakers;
  Session session(speakers, std::move(options));
  show(session, level.outline.is_map() ? level.outline.map.title : level.song->title, settings);
}

}  // namespace

int play_command(const Request& request) {
  if (is_replay_file(request.input)) return replay_command(request);
  const Level level = open_level(request);
  if (request.level && !request.autoplay) expect_unlocked(*level.mode, *request.level);
  if (!request.save_replay.empty()) {
    protect_input(input_path(request), request.save_replay);
    const rb::PendingFile trial(request.save_replay);  // Better to fail now than after the game.
  }

  // Finishing counts most, then the score, then the time taken.
  std::optional<std::tuple<bool, std::int64_t, SongTime>> best;
  const auto on_end = [&](const Playthrough& game) {
    print_result(game.cleared(), game.judge().tally());
    if (level.outline.is_map() && !request.autoplay) reporting_errors([&] { offer_best_run(game); });
    const std::tuple merit(game.cleared(), game.judge().tally().score,
                           game.cleared() ? -game.now() : game.now());
    if (request.save_replay.empty() || merit < best) return;
    best = merit;
    save_replay(request, game, *level.song, level.song_path);
  };
  const std::optional<BotKind> bot = request.autoplay ? std::optional(BotKind::perfect) : std::nullopt;
  show_session(request, level,
               {.watching = request.autoplay,
                .new_attempt = [&] { return attempt_at(level, bot); },
                .on_end = on_end});
  return 0;
}

int replay_command(const Request& request) {
  const Replay replay = load_replay(request.input);
  const std::optional<std::string> difference = verify(replay);
  if (request.verify) {
    if (!request.song.empty()) open_level_of(replay, request);
    print_result(replay.cleared, replay.tally);
    if (difference) throw rb::Error(request.input, *difference);
    fmt::print("verified: hash {:016x}\n", replay.hash);
    return 0;
  }
  if (difference) report(request.input + ": " + *difference);
  const Level level = open_level_of(replay, request);
  const auto again = [&] {
    Attempt attempt{.song = level.song};
    attempt.game = std::make_unique<Playthrough>(*level.mode, replay);
    return attempt;
  };
  show_session(request, level, {.watching = true, .new_attempt = again});
  return 0;
}

int calibrate_command(const Request& request) {
  const SettingsFile file{all_modes()};
  const Settings settings = file.load();
  Speakers speakers;
  std::optional<Settings> result;
  Calibrator calibrator(speakers, stage_for(request, settings),
                        [&](const Settings& measured) { result = measured; });
  show(calibrator, "Calibration", settings);
  if (result) {
    fmt::print("audio offset {} ms, video offset {} ms\n", result->audio_offset_ms, result->video_offset_ms);
    file.save(settings, *result);
    fmt::print("saved in {}\n", rb::printable(file.path.string()));
  }
  return 0;
}

}  // namespace game
