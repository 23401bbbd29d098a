#include "hud/panels.hpp"
#include "menu/page.hpp"
#include "menu/play.hpp"
#include "menu/screens.hpp"
#include "menu/song_card.hpp"
#include "modes/modes.hpp"

namespace game {
namespace {

// A song's mode, difficulty and instrument, with the best score for them.
class Setup final : public Page {
 public:
  Setup(Lobby& lobby, const SongCard& card)
      : Page(lobby, card.title, [this] { return rows(); }),
        card_(card),
        song_(std::make_shared<rb::Song>(lobby.library.open(card.id))) {
    side_height = card_height + 16;
    large_rows = true;
    draw_side = [this](const Pen& pen, rb::Rect area) { return draw_record(pen, area); };
    for (const std::string& warning : song_->warnings) lobby.notices.add(warning);
  }

  void refresh() override {
    best_ = lobby_.library.best(key());
    Page::refresh();
    caption = fmt::format("{}: {}, {}, best {}", card_.title, lobby_.settings.mode,
                          lobby_.settings.difficulty, best_.value_or(Score{}).points);
    if (shown_ == key()) return;
    shown_ = key();
    lobby_.backdrop.show([mode = &lobby_.mode(), song = song_, its = key()] {
      return highlight_of(song_level(*mode, song, its.difficulty, its.part));
    });
  }

 private:
  ScoreKey key() const { return {card_.id, lobby_.settings.mode, lobby_.difficulty(), part_}; }
  Level level() const { return song_level(lobby_.mode(), song_, lobby_.difficulty(), part_); }

  void change_mode(int step) {
    const std::span<const Mode* const> modes = all_modes();
    const auto index = std::ranges::find(modes, &lobby_.mode()) - modes.begin();
    lobby_.settings.mode = modes[cycled(index, step, std::ssize(modes))]->name;
  }

  void watch_best() {
    std::optional<Replay> replay = lobby_.library.best_replay(key());
    if (!replay) return;
    Level its{&lobby_.mode(), replay->outline, song_};
    play(lobby_, {.level = std::move(its), .replay = std::move(replay)});
  }

  std::vector<Row> rows() {
    const std::string summary(lobby_.mode().summary);
    std::vector<Row> made{
        {"Play", "", summary,
         [this] {
           play(lobby_, {.level = level(), .part = part_, .on_part = [this](std::optional<int> part) {
                           part_ = part;
                         }});
         }},
        {"Mode", capitalised(lobby_.settings.mode), summary, nullptr,
         [this](int step) { change_mode(step); }},
        difficulty_row(lobby_),
        {"Instrument", capitalised(part_name(*song_, part_)),
         "Whose notes you play. Each instrument has its own scores.", nullptr,
         [this](int step) { part_ = other_part(*song_, part_, step); }},
        {"Practice", "", "Loop a section, as slowly as you like. You cannot fail, and it sets no record.",
         [this] { open_practice(lobby_, level()); }},
        {"Watch the bot", "", "See how it is done.",
         [this] { play(lobby_, {.level = level(), .part = part_, .autoplay = true}); }}};
    if (best_)
      made.push_back({"Watch your best", "", "The replay of your record.", [this] { watch_best(); }});
    return made;
  }

  int draw_record(const Pen& pen, rb::Rect area) const {
    constexpr int height = 16;
    const int for_help = area.height < side_height ? 2 * pen.line_height(Type::small) : 0;
    const int y =
        area.y + draw_card(pen, card_, {area.x, area.y, area.width, area.height - height - for_help});
    if (best_) {
      pen.write(Line("Best {}", best_->points), {area.x, y}, Type::small, pen.inks.gold);
      pen.write(Line("{}  {}", std::string_view(percent_of(best_->accuracy)), best_->rank),
                {area.x + area.width, y}, Type::small, best_->cleared ? pen.inks.cool : pen.inks.danger,
                rb::Align::right);
    } else {
      pen.write("No record yet", {area.x, y}, Type::small, pen.inks.dim);
    }
    return y + height - area.y;
  }

  SongCard card_;
  std::shared_ptr<const rb::Song> song_;
  std::optional<int> part_;
  std::optional<Score> best_;
  std::optional<ScoreKey> shown_;
};

class Practice final : public Page {
 public:
  Practice(Lobby& lobby, Level level)
      : Page(lobby, "Practice", [this] { return rows(); }), level_(std::move(level)) {}

 private:
  Level passage(SongTime from, SongTime to) const {
    return {level_.mode, excerpt(level_.outline, from, to), level_.song};
  }

  Row passage_row(std::string label, SongTime from, SongTime to) {
    return {std::move(label),
            fmt::format("{} to {}", std::string_view(minutes_of(from)), std::string_view(minutes_of(to))),
            "It loops until you leave.",
            [=, this] { play(lobby_, {.level = passage(from, to), .practice_speed = speed_}); }};
  }

  std::vector<Row> rows() {
    std::vector<Row> made{{"Speed", fmt::format("{}%", speed_), "The song keeps its pitch at any speed.",
                           nullptr, [this](int step) { speed_ = std::clamp(speed_ + 5 * step, 50, 150); }},
                          passage_row("The whole song", 0s, level_.song->length + 1ms)};
    int number = 0;
    for (const rb::Section& section : level_.outline.sections) {
      if (!has_targets(level_.outline, section.start, section.end)) continue;
      const char theme = static_cast<char>('A' + section.kind % 26);
      made.push_back(passage_row(fmt::format("{}. Section {}", ++number, theme), section.start, section.end));
    }
    return made;
  }

  Level level_;
  int speed_ = 75;
};

}  // namespace

void open_setup(Lobby& lobby, SongId song) {
  const std::span<const SongCard> cards = lobby.library.songs();
  const auto card = std::ranges::find(cards, song, &SongCard::id);
  if (card == cards.end()) return;
  lobby.open(std::make_shared<Setup>(lobby, *card));
  if (card->format == "midi") lobby.with_instruments([] {});
}

void open_practice(Lobby& lobby, Level level) {
  lobby.open(std::make_shared<Practice>(lobby, std::move(level)));
}

}  // namespace game
