#include "menu/play.hpp"

#include <cctype>

#include "menu/page.hpp"
#include "shell/session.hpp"
#include "store/best_runs.hpp"

namespace game {
namespace {

using rb::Key;

// Fewer hits, or a smaller error, say more of the player than of the speakers.
constexpr int least_hits_for_offset = 8, least_offset_ms = 3, most_offset_ms = 500;

std::string file_name_for(std::string_view title, const Replay& replay) {
  std::string name;
  for (const char letter : title.substr(0, 40)) {
    const bool plain = std::isalnum(static_cast<unsigned char>(letter)) != 0;
    if (plain || (!name.empty() && name.back() != '-')) name += plain ? letter : '-';
  }
  if (!name.empty() && name.back() != '-') name += '-';
  return fmt::format("{}{}-{:08x}.rbr", name, replay.mode, replay.hash >> 32);
}

class Play final : public rb::Program {
 public:
  Play(Lobby& lobby, Plan plan)
      : lobby_(lobby),
        plan_(std::move(plan)),
        session_(lobby.speakers, {.watching = watching(),
                                  .leave_label = lobby.screens.empty() ? "Quit" : "Menu",
                                  .new_attempt = [this] { return new_attempt(); },
                                  .on_end = [this](const Playthrough& game) { keep(game); },
                                  .more_choices = [this] { return choices(); },
                                  .draw_over = [this](const Pen& pen) { draw_over(pen); }}) {}

  std::optional<rb::Picture> frame(rb::HostTime now, std::span<const rb::HostEvent> events) override {
    std::optional<rb::Picture> picture = session_.frame(now, events);
    if (picture && session_.takes_controls()) lobby_.steered = &session_.game();
    return picture;
  }
  void mix(std::span<std::int16_t> stereo, rb::HostTime heard) noexcept override {
    session_.mix(stereo, heard);
  }

 private:
  bool watching() const { return plan_.autoplay || plan_.replay; }

  Attempt new_attempt() {
    const Level& level = plan_.level;
    Attempt attempt{.song = level.song,
                    .stage = lobby_.stage(level.mode->display),
                    .speed_percent = plan_.practice_speed.value_or(100)};
    attempt.game = plan_.replay ? std::make_unique<Playthrough>(*level.mode, *plan_.replay)
                                : std::make_unique<Playthrough>(
                                      *level.mode, level.outline,
                                      plan_.autoplay ? std::optional(BotKind::perfect) : std::nullopt);
    if (plan_.practice_speed) attempt.game->forgive();
    if (level.outline.is_map() && !plan_.replay) {
      attempt.song = open_background_music(static_cast<std::uint64_t>(lobby_.now / 1ms));
      lobby_.attempt(
          [&] { attempt.ghost = load_best_run(*level.mode, level.outline.map).value_or(Replay{}).inputs; });
    }
    lobby_.activity_title = title_of(level);
    record_.clear();
    offset_applied_ = replay_saved_ = false;
    return attempt;
  }

  Replay replay_of(const Playthrough& game) const {
    Replay replay = game::replay_of(game, *plan_.level.song, plan_.arrangement);
    if (!game.outline().is_map())
      replay.song_path = plan_.level.song->title;  // To name it to whoever lacks it.
    return replay;
  }

  void keep(const Playthrough& game) {
    if (plan_.practice_speed) return;
    lobby_.activity_title += fmt::format(": score {}", game.judge().tally().score);
    if (plan_.on_end) plan_.on_end(game);
    if (watching() || !game.over() || (!game.cleared() && game.judge().tally().score <= 0)) return;
    if (game.outline().is_map()) {
      lobby_.attempt([&] { record_ = offer_best_run(game) ? "NEW BEST" : ""; });
    } else if (plan_.arrangement == rb::Arrangement::detect) {
      const rb::Song& song = *plan_.level.song;
      const ScoreKey key{{song.hash, song.dialect},
                         std::string(game.mode().name),
                         game.outline().chart.difficulty,
                         plan_.part};
      const std::optional<Score> best = lobby_.library.best(key);
      if (lobby_.library.offer(key, replay_of(game))) {
        record_ = best || game.cleared() ? "NEW BEST" : "";
      } else if (best) {
        record_ = fmt::format("Best {}", best->points);
      }
    }
  }

  void save_replay() {
    const Replay replay = replay_of(session_.game());
    const std::string name = file_name_for(title_of(plan_.level), replay);
    replay_saved_ = true;
    if (lobby_.options.export_replay) return lobby_.options.export_replay(name, encode_replay(replay));
    const std::filesystem::path path = lobby_.options.data / "replays" / name;
    replay_saved_ = lobby_.attempt([&] { write_stored(path, encode_replay(replay)); });
    if (replay_saved_) lobby_.notify("Saved " + path.string());
  }

  void apply_offset(int error_ms) {
    int& offset = lobby_.settings.audio_offset_ms;
    offset = std::clamp(offset + error_ms, -most_offset_ms, most_offset_ms);
    offset_applied_ = true;
    lobby_.notices.add(fmt::format("The sound offset is now {} ms", offset));
  }

  void change_to(Level level) {
    plan_.level = std::move(level);
    session_.start_attempt();
  }

  std::vector<Choice> choices() {
    if (plan_.replay) return {};
    std::vector<Choice> offered;
    const Playthrough& game = session_.game();
    const Mode& mode = game.mode();
    const Difficulty difficulty = game.outline().chart.difficulty;
    if (const int next = plan_.bundled_map.value_or(0) + 1;
        plan_.bundled_map && game.cleared() && next < std::ssize(mode.maps.bundled)) {
      offered.push_back({Key::n, Key::pad_a, "Next level", [this, &mode, next, difficulty] {
                           plan_.bundled_map = next;
                           change_to(bundled_level(mode, next, difficulty));
                         }});
    }
    if (const rb::Song& song = *plan_.level.song; !game.outline().is_map() && song.parts.size() > 1) {
      const std::optional<int> part = other_part(song, plan_.part, 1);
      offered.push_back(
          {Key::i, Key::pad_y, "Play " + part_name(song, part), [this, &mode, part, difficulty] {
             plan_.part = part;
             if (plan_.on_part) plan_.on_part(part);
             change_to(song_level(mode, plan_.level.song, difficulty, part));
           }});
    }
    const Tally& tally = game.judge().tally();
    const int error = static_cast<int>(tally.mean_error() / 1ms);
    if (!watching() && !offset_applied_ && tally.timed >= least_hits_for_offset &&
        std::abs(error) >= least_offset_ms) {
      offered.push_back({Key::o, Key::pad_left_shoulder, fmt::format("Offset {:+} ms", error),
                         [this, error] { apply_offset(error); }});
    }
    if (!replay_saved_)
      offered.push_back({Key::v, Key::pad_right_shoulder, "Save replay", [this] { save_replay(); }});
    return offered;
  }

  void draw_over(const Pen& pen) {
    if (plan_.practice_speed || (watching() && !session_.game().over())) {
      const Line label = plan_.practice_speed ? Line("Practice {}%", *plan_.practice_speed)
                                              : Line("{}", plan_.replay ? "Replay" : "Bot");
      const rb::Size size = pen.measure(label, Type::small);
      pen.shade({0, pen.frame.height / 4, size.width + 2 * pen.margin, size.height + 2});
      pen.write(label, {pen.margin, pen.frame.height / 4 + 1}, Type::small, pen.inks.cool);
    }
    if (!record_.empty()) pen.write_centred(record_, pen.margin, Type::large, pen.inks.gold);
    lobby_.notices.draw(pen, lobby_.now);
  }

  Lobby& lobby_;
  Plan plan_;
  std::string record_;
  bool offset_applied_ = false, replay_saved_ = false;
  Session session_;  // Last, because it starts an attempt.
};

}  // namespace

void play(Lobby& lobby, Plan plan) {
  const bool midi = plan.level.song->format == "midi";
  auto start = [&lobby, plan = std::move(plan)]() mutable {
    lobby.activity = std::make_unique<Play>(lobby, std::move(plan));
  };
  midi ? lobby.with_instruments(std::move(start)) : start();
}

std::optional<int> other_part(const rb::Song& song, std::optional<int> part, int step) {
  std::vector<std::optional<int>> parts{std::nullopt};
  for (const int other : song.structure.prominence) {
    if (other != song.structure.lead) parts.emplace_back(other);
  }
  const auto found = std::ranges::find(parts, part);
  return parts[cycled(found == parts.end() ? 0 : found - parts.begin(), step, std::ssize(parts))];
}

std::string part_name(const rb::Song& song, std::optional<int> part) {
  return part ? song.parts[*part].name : "the tune";
}

}  // namespace game
