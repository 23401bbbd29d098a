#include <fmt/core.h>

#include <CLI/CLI.hpp>

#include "cli/commands.hpp"
#include "cli/output.hpp"
#include "modes/modes.hpp"
#include "rasterbeat/core/simd.hpp"

namespace game {
namespace {

constexpr rb::Size smallest_frame{160, 120};
constexpr rb::Size largest_frame{7680, 4320};
constexpr double longest_seconds = rb::to_seconds(rb::max_song_length);

rb::Size parse_size(const std::string& text) {
  rb::Size size;
  char extra = 0;
  const bool parsed = std::sscanf(text.c_str(), "%5d%*1[xX]%5d%c", &size.width, &size.height, &extra) == 2;
  if (!parsed || size.width < smallest_frame.width || size.height < smallest_frame.height ||
      size.width > largest_frame.width || size.height > largest_frame.height) {
    throw CLI::ValidationError(
        "--size", fmt::format("give WxH, from {}x{} to {}x{}", smallest_frame.width, smallest_frame.height,
                              largest_frame.width, largest_frame.height));
  }
  return size;
}

// Adds one command and its options.
class Command {
 public:
  Command(CLI::App& app, Request& request, int& status, const char* name, const char* help,
          int (*run)(const Request&))
      : app_(*app.add_subcommand(name, help)), request_(request) {
    app_.callback([&command = app_, &request, &status, run] {
      for (const CLI::Option* option : command.parse_order()) request.given.push_back(option->get_name());
      status = run(request);
    });
  }

  template <class Value>
  Command& required(const char* name, Value Request::*field, const char* help) {
    app_.add_option(name, request_.*field, help)->required();
    return *this;
  }

  Command& file(const char* name, std::string Request::*field, const char* help) {
    app_.add_option(name, request_.*field, help)->type_name("FILE");
    return *this;
  }

  Command& flag(const char* name, bool Request::*field, const char* help) {
    app_.add_flag(name, request_.*field, help);
    return *this;
  }

  template <class Field, class Number>
  Command& number(const char* name, Field Request::*field, Number lowest, Number highest, const char* help) {
    // CLI11's own range lets NaN through.
    const auto complaint = [lowest, highest](const std::string& text) {
      const double value = std::strtod(text.c_str(), nullptr);
      return value >= lowest && value <= highest
                 ? ""
                 : fmt::format("give a number from {} to {}", lowest, highest);
    };
    app_.add_option(name, request_.*field, help)->check(complaint);
    return *this;
  }

  Command& choice(const char* name, std::string Request::*field, std::span<const std::string_view> choices,
                  const char* help, bool or_all = false) {
    std::vector<std::string> names(choices.begin(), choices.end());
    if (or_all) names.emplace_back("all");
    app_.add_option(name, request_.*field, help)->check(CLI::IsMember(names))->capture_default_str();
    return *this;
  }

  Command& places() {
    app_.add_option("FILE", request_.inputs,
                    "Songs, folders, archives and links to add, as if they were dropped");
    return *this;
  }

  Command& song() {
    return required("SONG", &Request::input, "A MIDI or tracker file: plain, .gz, in a zip, or a URL")
        .dialect();
  }
  Command& dialect() {
    return choice("--dialect", &Request::dialect, dialect_names, "Whose rules play a MOD")
        .choice("--arrangement", &Request::arrangement, arrangement_names,
                "Which channels of a Windows 3 double MIDI file play");
  }
  Command& song_or_map(const char* help) {
    return file("FILE", &Request::input, help)
        .dialect()
        .number("--level", &Request::level, 1, 99, "One of the mode's own maps, in place of a file");
  }
  Command& sound() { return file("--soundfont", &Request::soundfont, "An SF2 or SF3 file, for MIDI"); }

  Command& level(bool or_all = false) {
    std::vector<std::string_view> modes;
    for (const Mode* mode : all_modes()) modes.push_back(mode->name);
    return choice("--mode", &Request::mode, modes, "Which game", or_all)
        .choice("--difficulty", &Request::difficulty, difficulty_names, "How many notes are targets", or_all)
        .number("--part", &Request::part, 0, 65'535, "Follow this part, as `info` numbers them");
  }

  Command& picture() {
    const auto store = [&request = request_](const std::string& text) { request.size = parse_size(text); };
    app_.add_option_function<std::string>("--size", store, "The frame in pixels (640x360)")->type_name("WxH");
    return choice("--display", &Request::display, rb::display_names, "A screen to imitate")
        .number("--look-ahead", &Request::look_ahead, 0.6, 3.0, "Seconds for which a target is in sight")
        .flag("--reduced-motion", &Request::reduced_motion, "No shake and no pulse");
  }

  Command& offsets() {
    return number("--audio-offset", &Request::audio_offset, -500, 500, "Milliseconds by which the sound lags")
        .number("--video-offset", &Request::video_offset, -500, 500,
                "Milliseconds by which the picture lags");
  }

 private:
  CLI::App& app_;
  Request& request_;
};

void add_commands(CLI::App& app, Request& request, int& status) {
  const auto command = [&](const char* name, const char* help, int (*run)(const Request&)) {
    return Command(app, request, status, name, help, run);
  };
  // clang-format off
  command("menu", "Open the menu, as with no arguments", menu_command).places();
  command("play", "Play a song (the word `play` may be left out)", play_command)
      .song_or_map("A MIDI or tracker song, or a map").level().picture().sound().offsets()
      .flag("--autoplay", &Request::autoplay, "Watch the perfect bot")
      .file("--save-replay", &Request::save_replay, "Keep the best attempt");
  command("calibrate", "Measure and save the lag of your sound and picture", calibrate_command).picture();
  command("info", "List a song's parts", info_command)
      .song()
      .flag("--json", &Request::json, "Print JSON")
      .flag("--notes", &Request::notes, "List every note too");
  command("chart", "List or draw a song's targets", chart_command)
      .song().level()
      .flag("--json", &Request::json, "Print JSON")
      .file("-o,--output", &Request::output, "Draw a piano roll in this PNG");
  command("render", "Write a song's sound", render_command)
      .song().sound()
      .required("-o,--output", &Request::output, "The WAV file")
      .number("--rate", &Request::rate, 8'000, 192'000, "Samples a second (48000)")
      .number("--seconds", &Request::seconds, 0.001, 1e9, "Stop after this long")
      .number("--solo", &Request::solo, 0, 65'535, "Only this part, as `info` numbers them");
  command("record", "Film a bot or a replay", record_command)
      .song_or_map("A song, a map or a replay").level().picture().sound()
      .required("-o,--output", &Request::output, "A .png, .gif or .mp4 file")
      .number("--at", &Request::at, -60.0, 1e9, "Start at this second of the song")
      .number("--seconds", &Request::seconds, 0.001, longest_seconds, "Stop after this long")
      .choice("--bot", &Request::bot, bot_names, "Who plays")
      .file("--song", &Request::song, "A replay's song, if it has moved");
  command("check", "Check charts against their rules, and have a bot play them", check_command)
      .required("SONG|FOLDER", &Request::inputs, "Songs, maps, and folders of songs").dialect().level(true)
      .choice("--bot", &Request::bot, bot_names, "Who plays")
      .number("--fps", &Request::fps, 1, 10'000, "Frames a second, which change no result")
      .flag("--json", &Request::json, "Print JSON, one object a line")
      .file("--save-replay", &Request::save_replay, "Keep the bot's game");
  command("replay", "Watch or verify a replay", replay_command)
      .required("FILE", &Request::input, "A replay").picture().sound().offsets()
      .flag("--verify", &Request::verify, "Only check that its inputs give its result")
      .file("--song", &Request::song, "Its song, if that has moved");
  // clang-format on
}

int run(std::vector<std::string> words) {
  CLI::App app("Plays any MIDI or tracker song as a game. With no arguments, it opens the menu.",
               "rasterbeat");
  app.set_version_flag("--version", fmt::format("rasterbeat {} ({})", RASTERBEAT_VERSION, rb::simd_target()));
  app.require_subcommand(1);
  Request request;
  int status = 0;
  add_commands(app, request, status);

  if (words.empty()) words.emplace_back("menu");
  if (words.front() == "help") words.front() = "--help";
  const std::string first = words.front();
  const bool is_command =
      !app.get_subcommands([&](CLI::App* command) { return command->check_name(first); }).empty();
  if (!is_command && first != "-h" && first != "--help" && first != "--version") {
    if (std::error_code missing;
        first.find_first_of("-./") == std::string::npos && !std::filesystem::exists(first, missing)) {
      throw UsageError(first, "there is no such command or file (see --help)");
    }
    words.insert(words.begin(), "play");
  }
  try {
    std::ranges::reverse(words);  // As CLI11 wants them.
    app.parse(words);
  } catch (const CLI::Success& help) {
    status = app.exit(help);
  } catch (const CLI::ParseError& error) {
    throw UsageError(fmt::format("{} (see --help)", error.what()));
  }
  flush_output();
  return status;
}

}  // namespace
}  // namespace game

int main(int argc, char** argv) {
  try {
    game::survive_failed_writes();
    rb::cap_simd_from_environment();
    return game::run({argv + 1, argv + argc});
  } catch (const game::UsageError& error) {
    game::report(error.what());
    return 2;
  } catch (const std::exception& error) {
    game::report_failure(error);
    return 1;
  }
}
