#include "menu/play.hpp"

#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/replay_file.hpp"
#include "cli/system_fonts.hpp"
#include "menu/app.hpp"
#include "menu/screens.hpp"

#include "rasterbeat/host/window.hpp"
#include "rasterbeat/io/file.hpp"
#include "store/best_runs.hpp"

namespace game {
namespace {

AppOptions options_for(const Request& request) {
  return {.size = request.size,
          .has_threads = true,
          .typesetter = set_in_system_fonts,
          .keycaps = rb::keycap_of,
          .override_settings = [&request](Settings& settings) { override_settings(request, settings); },
          .on_notice = report};
}

void show(const Request& request, Plan plan) {
  App app(options_for(request));
  report_unused_size(request, display_for(app.lobby().settings, plan.level.mode->display));
  play(app.lobby(), std::move(plan));
  rb::run_in_window(app, app.window());
}

void print_result(bool cleared, const Tally& tally) {
  const std::string_view outcome = cleared ? "cleared" : tally.health == 0 ? "failed" : "stopped";
  fmt::print("{}: score {}, {} hit, {} missed, accuracy {:.2f}%, best combo {}, {:+} ms\n", outcome,
             tally.score, tally.hit(), tally.missed, tally.accuracy() / 100.0, tally.best_combo,
             tally.mean_error() / 1ms);
  std::fflush(stdout);
}

void expect_unlocked(const Mode& mode, int level) {
  if (level > 1 && !load_best_run(mode, bundled_map(mode, level - 2)))
    throw rb::Error(fmt::format("level {} is locked: finish level {} first", level, level - 1));
}

}  // namespace

int menu_command(const Request& request) {
  App app(options_for(request));
  app.open_menu();
  for (const std::string& place : request.inputs) app.take(place);
  rb::run_in_window(app, app.window());
  return 0;
}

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
    const std::tuple merit(game.cleared(), game.judge().tally().score,
                           game.cleared() ? -game.now() : game.now());
    if (request.save_replay.empty() || merit < best) return;
    best = merit;
    save_replay(request, game, *level.song, level.song_path);
  };
  show(request, {.level = level,
                 .part = request.part == level.song->structure.lead ? std::nullopt : request.part,
                 .autoplay = request.autoplay,
                 .arrangement = named<rb::Arrangement>(arrangement_names, request.arrangement),
                 .bundled_map = request.level ? std::optional(*request.level - 1) : std::nullopt,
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
  show(request, {.level = open_level_of(replay, request), .replay = replay});
  return 0;
}

int calibrate_command(const Request& request) {
  App app(options_for(request));
  bool measured = false;
  start_calibration(app.lobby(), [&] { measured = true; });
  rb::run_in_window(app, app.window());
  if (!measured) throw rb::Error("the calibration was given up, so the offsets are as they were");
  const Settings& settings = app.lobby().settings;
  fmt::print("audio offset {} ms, video offset {} ms\n", settings.audio_offset_ms, settings.video_offset_ms);
  return app.lobby().settings_unsaved ? 1 : 0;
}

}  // namespace game
