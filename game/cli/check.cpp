#include <fmt/core.h>

#include <atomic>
#include <future>
#include <thread>

#include "chart/checker.hpp"
#include "cli/commands.hpp"
#include "cli/json.hpp"
#include "cli/output.hpp"
#include "cli/progress.hpp"
#include "cli/replay_file.hpp"
#include "cli/song_opener.hpp"
#include "modes/modes.hpp"
#include "rasterbeat/core/text.hpp"

namespace game {
namespace {

namespace fs = std::filesystem;

struct Findings {
  std::string output;
  std::vector<std::string> messages;
  bool failed = false;

  void fail(std::string message) {
    messages.push_back(std::move(message));
    failed = true;
  }
};

std::vector<fs::path> list_songs(const std::vector<std::string>& inputs, SongOpener& opener,
                                 Findings& findings) {
  std::vector<fs::path> songs;
  const auto take = [&](const fs::path& file) {
    try {
      std::ranges::copy(opener.songs_at(file.string()), std::back_inserter(songs));
    } catch (const rb::Error& error) {
      findings.fail(error.what());
    }
  };
  for (const std::string& input : inputs) {
    std::error_code error;
    if (!fs::is_directory(input, error)) {
      take(input);
      continue;
    }
    std::vector<fs::path> found;
    fs::recursive_directory_iterator entry(input, fs::directory_options::skip_permission_denied, error);
    for (; !error && entry != fs::end(entry); entry.increment(error)) {
      if (std::error_code gone; entry->is_regular_file(gone) && is_named_as_song(*entry))
        found.push_back(*entry);
    }
    if (error || found.empty())
      findings.fail(input + ": " + (error ? error.message() : "there are no songs in this folder"));
    std::ranges::sort(found);
    std::ranges::for_each(found, take);
  }
  return songs;
}

std::string describe(const fs::path& path, const Playthrough& game, const ChartReport& chart,
                     const Request& request) {
  const Tally& tally = game.judge().tally();
  const std::size_t targets = game.outline().chart.targets.size();
  const std::string_view difficulty = difficulty_names[static_cast<int>(game.outline().chart.difficulty)];
  if (!request.json) {
    return fmt::format(
        "{:7} {:6} {:6} {:5}/{:<5} {:6.2f}% {:9}  energy {:5}  {}\n", game.cleared() ? "cleared" : "failed",
        game.mode().name, difficulty, tally.hit(), targets, tally.accuracy() / 100.0, tally.score,
        chart.energy_ratio ? fmt::format("{:.2f}", *chart.energy_ratio) : "-", rb::printable(path.string()));
  }
  return fmt::format(
      R"({{"song": {}, "mode": "{}", "difficulty": "{}", "bot": "{}", "cleared": {}, "targets": {}, )"
      R"("hit": {}, "score": {}, "hash": "{:016x}", "accuracy": {:.4f}, "chart_faults": {}, )"
      R"("energy_ratio": {}}})"
      "\n",
      json_string(path.string()), game.mode().name, difficulty, request.bot, game.cleared(), targets,
      tally.hit(), tally.score, game.hash(), tally.accuracy() / 10'000.0, chart.faults.size(),
      chart.energy_ratio ? fmt::format("{:.3f}", *chart.energy_ratio) : "null");
}

void check_game(const fs::path& path, const rb::Song& song, const Mode& mode, const Outline& outline,
                const ChartReport& chart, const Request& request, Findings& findings) {
  const auto bot = named<BotKind>(bot_names, request.bot);
  Playthrough game(mode, outline, bot);
  game.finish(SongTime(1s) / request.fps);
  findings.output += describe(path, game, chart, request);
  if (bot == BotKind::perfect &&
      (!game.cleared() || game.judge().tally().hit() < std::ssize(outline.chart.targets))) {
    findings.fail(fmt::format("{} on {}: the perfect bot falls short in {}", path.string(),
                              difficulty_names[static_cast<int>(outline.chart.difficulty)], mode.name));
  }
  if (request.save_replay.empty()) return;
  const InterruptGuard guard(request.save_replay);
  save_replay(request, game, song, path);
}

void check_level(const fs::path& path, const rb::Song& song, Difficulty difficulty, const Request& request,
                 Findings& findings) {
  const std::string level =
      fmt::format("{} on {}", path.string(), difficulty_names[static_cast<int>(difficulty)]);
  const Outline outline = make_outline(song, chart_for(song, path, difficulty, request));
  const ChartReport chart = check_chart(song, outline.chart, request.part);
  for (const std::string& fault : chart.faults) findings.fail(fmt::format("{}: {}", level, fault));

  for (const Mode* mode : all_modes()) {
    if (request.mode == "all" || request.mode == mode->name)
      check_game(path, song, *mode, outline, chart, request, findings);
  }
}

void check_map(const fs::path& path, const Mode& mode, Difficulty difficulty, const Request& request,
               Findings& findings) {
  const Outline outline = map_outline(mode, path, difficulty);
  const ChartReport report{.faults = mode.maps.faults(outline.map)};
  for (const std::string& fault : report.faults) findings.fail(path.string() + ": " + fault);
  if (report.faults.empty()) check_game(path, {}, mode, outline, report, request, findings);
}

Findings check_file(const fs::path& path, SongOpener& opener, const Request& request) {
  Findings findings;
  try {
    const Mode* map_mode = mode_of_map(path);
    const rb::Song song =
        map_mode != nullptr ? rb::Song() : opener.read(path.string(), song_options(request));
    for (const std::string& warning : song.warnings)
      findings.messages.push_back(path.string() + ": " + warning);
    for (const std::string_view name : difficulty_names) {
      if (request.difficulty != "all" && request.difficulty != name) continue;
      const auto difficulty = named<Difficulty>(difficulty_names, name);
      if (map_mode != nullptr) {
        check_map(path, *map_mode, difficulty, request, findings);
      } else {
        check_level(path, song, difficulty, request, findings);
      }
    }
  } catch (const rb::Error& error) {
    findings.fail(error.what());
  } catch (const std::exception& error) {
    findings.fail(path.string() + ": " + error.what());
  }
  return findings;
}

bool print(const Findings& findings) {
  std::fputs(findings.output.c_str(), stdout);
  flush_output();
  for (const std::string& message : findings.messages) report(message);
  return !findings.failed;
}

}  // namespace

int check_command(const Request& request) {
  Findings listing;
  SongOpener opener;
  const std::vector<fs::path> songs = list_songs(request.inputs, opener, listing);
  if (!request.save_replay.empty() && !songs.empty()) {
    if (songs.size() != 1 || request.mode == "all" || request.difficulty == "all") {
      throw UsageError("--save-replay needs one song, one mode and one difficulty");
    }
    protect_input(songs.front(), request.save_replay);
  }
  bool passed = print(listing);

  std::vector<std::promise<Findings>> promises(songs.size());
  std::vector<std::future<Findings>> results;
  results.reserve(songs.size());
  for (std::promise<Findings>& promise : promises) results.push_back(promise.get_future());
  std::atomic<std::size_t> next = 0;
  const auto check_next = [&] {
    const std::size_t i = next++;
    if (i < songs.size()) promises[i].set_value(check_file(songs[i], opener, request));
    return i < songs.size();
  };
  // This thread works too, so one core needs no others, and WebAssembly has none.
  std::vector<std::future<void>> helpers(
      std::clamp<std::size_t>(songs.size(), 1, std::max(1U, std::thread::hardware_concurrency())) - 1);
  for (std::future<void>& helper : helpers) {
    helper = std::async(std::launch::async, [&] {
      while (check_next()) continue;
    });
  }

  Progress progress("Checking", std::ssize(songs));
  for (std::int64_t done = 0; done < std::ssize(songs); ++done) {
    progress.show(done);
    while (results[done].wait_for(0s) != std::future_status::ready && check_next()) continue;
    const Findings findings = results[done].get();
    progress.clear();
    try {
      passed = print(findings) && passed;
    } catch (const std::system_error&) {
      next = songs.size();  // Nobody would see the rest.
      throw;
    }
  }
  return passed ? 0 : 1;
}

}  // namespace game
