#include "menu/page.hpp"
#include "menu/screens.hpp"
#include "menu/song_card.hpp"
#include "rasterbeat/core/text.hpp"

namespace game {
namespace {

using rb::Key;

// Long enough that scrolling past a song does not load it.
constexpr rb::HostTime preview_dwell = 250ms;
constexpr std::size_t longest_search = 2048;
constexpr std::array<std::string_view, 5> order_names{"title", "length", "rating", "newest", "favourites"};

bool is_link(std::string_view text) { return text.starts_with("http://") || text.starts_with("https://"); }

class Songs final : public Screen {
 public:
  Songs(Lobby& lobby, SongOrder order) : lobby_(lobby), order_(order) { wants_text = lists_songs = true; }

  void refresh() override {
    found_ = lobby_.library.find(search_, order_);
    list_.set_count(static_cast<int>(found_.size()));
    const auto same =
        std::ranges::find(found_, selected_, [&](int song) { return std::optional(cards()[song].id); });
    list_.select(same == found_.end() ? 0 : static_cast<int>(same - found_.begin()));
    follow_selection();
    offer_choices();
  }

  void handle(const rb::HostEvent& event) override {
    if (event.kind == rb::HostEvent::Kind::text) return type(event.text);
    if (event.presses(Key::backspace)) return erase();
    const ListView::Outcome outcome = list_.handle(event);
    if (outcome == ListView::Outcome::chosen) choose();
    if (outcome != ListView::Outcome::moved) return;
    lobby_.sound("menu-move");
    follow_selection();
  }

  void draw(const Pen& pen, rb::Rect area) override {
    area = draw_heading(pen, area, "Songs", Line("{} of {}", found_.size(), cards().size()));
    const int line = pen.line_height(Type::small), bar = line + 8;
    const auto [list, side] = split(area, card_height + 2 * line + 10);
    draw_search(pen, draw_panel(pen, {list.x, list.y, list.width, bar}));
    const int scan = lobby_.library.progress().busy ? bar + 1 : 0;
    if (scan > 0) draw_scan(pen, draw_panel(pen, {list.x, list.y + list.height - bar, list.width, bar}));

    const rb::Rect lines{list.x, list.y + bar + 1, list.width, list.height - bar - 1 - scan};
    const rb::Rect inside = draw_panel(pen, lines);
    if (found_.empty()) {
      pen.write_wrapped(is_link(search_) ? "Enter fetches this link." : "No song has these words.", inside,
                        pen.inks.dim);
      return;
    }
    list_.draw(pen, lines, line + (pen.frame.height > 540 ? 20 : 5),
               [&](int index, rb::Rect its) { draw_song(pen, cards()[found_[index]], its); });
    const rb::Rect more = draw_panel(pen, side);
    const int taken = draw_card(pen, *card(), more);
    pen.write_wrapped(card()->place, {more.x, more.y + taken, more.width, more.height - taken}, pen.inks.dim);
  }

 private:
  std::span<const SongCard> cards() const { return lobby_.library.songs(); }
  const SongCard* card() const { return found_.empty() ? nullptr : &cards()[found_[list_.selected()]]; }

  void follow_selection() {
    caption = fmt::format("Songs, {} found{}{}", found_.size(), card() != nullptr ? ": " : "",
                          card() != nullptr ? card()->title : "");
    if (card() == nullptr || card()->id == selected_) return;
    selected_ = card()->id;
    lobby_.backdrop.show(
        [&lobby = lobby_, song = card()->id] {
          return highlight_of(song_level(lobby.mode(), std::make_shared<rb::Song>(lobby.library.open(song)),
                                         lobby.difficulty()));
        },
        lobby_.now + preview_dwell);
  }

  void search_again() {
    found_ = lobby_.library.find(search_, order_);
    list_.set_count(static_cast<int>(found_.size()));
    list_.select(0);
    follow_selection();
    offer_choices();
  }

  // A whole link at once was pasted, and is fetched without more ado.
  void type(const std::string& text) {
    if (is_link(text)) return lobby_.library.add(text.substr(0, text.find_first_of(" \r\n")));
    if (search_.size() + text.size() > longest_search) return;
    search_ += rb::printable(text);
    search_again();
  }

  void erase() {
    while (!search_.empty() && (search_.back() & 0xC0) == 0x80) search_.pop_back();
    if (!search_.empty()) search_.pop_back();
    search_again();
  }

  void clear() {
    search_.clear();
    refresh();
  }

  void choose() {
    lobby_.sound("menu-choose");
    if (is_link(search_)) {
      lobby_.library.add(search_);
      clear();
    } else if (card() != nullptr) {
      open_setup(lobby_, card()->id);
    }
  }

  void sort() {
    lobby_.sound("menu-move");
    order_ = static_cast<SongOrder>(cycled(static_cast<int>(order_), 1, order_names.size()));
    search_again();
  }

  void favour() {
    if (card() == nullptr) return;
    lobby_.sound(card()->favourite ? "menu-back" : "bonus");
    lobby_.library.set_favourite(card()->id, !card()->favourite);
    refresh();
  }

  void offer_choices() {
    std::vector<Choice> offered{
        {Key::enter, Key::pad_a, "Play", [this] { choose(); }},
        {Key::tab, Key::pad_y, fmt::format("By {}", order_names[static_cast<int>(order_)]),
         [this] { sort(); }},
        {Key::right, Key::pad_x, "Favourite", [this] { favour(); }},
        {Key::left, Key::pad_back, "Add songs", [this] { open_sources(lobby_); }},
        search_.empty() ? back_choice(lobby_)
                        : Choice{Key::escape, Key::pad_b, "Clear", [this] { clear(); }}};
    if (const std::size_t count = lobby_.library.unreadable().size(); count > 0) {
      offered.push_back({Key::f1, Key::pad_left_trigger, fmt::format("{} not read", count),
                         [this] { open_unreadable(lobby_); }});
    }
    choices.set(std::move(offered));
  }

  void draw_search(const Pen& pen, rb::Rect area) const {
    // The end of a long search is what is being typed.
    std::string_view shown =
        std::string_view(search_).substr(search_.size() - std::min<std::size_t>(search_.size(), 256));
    while (!shown.empty() &&
           ((shown[0] & 0xC0) == 0x80 || pen.measure(shown, Type::small).width > area.width - 4))
      shown.remove_prefix(1);
    const int y = middle_of(pen, area);
    pen.write(shown, {area.x, y}, Type::small, pen.inks.gold);
    if (shown.empty())
      pen.write("Type to search, or paste a link", {area.x + 5, y}, Type::small, pen.inks.dim,
                rb::Align::left, area.width - 5);
    if (lobby_.now / 600ms % 2 == 0)
      rb::fill_rect(pen.frame, {area.x + pen.measure(shown, Type::small).width + 1, y, 1, 11}, pen.inks.text);
  }

  void draw_scan(const Pen& pen, rb::Rect area) const {
    const ScanProgress& progress = lobby_.library.progress();
    const int width = area.width / 3;
    pen.bar({area.x, area.y, width, area.height}, progress.done,
            std::max<std::int64_t>({progress.total, progress.done, 1}), pen.inks.cool);
    const std::string_view name = rb::without_folder(progress.place);
    pen.write(name, {area.x + width + 6, middle_of(pen, area)}, Type::small, pen.inks.dim, rb::Align::left,
              area.width - width - 6);
  }

  static void draw_song(const Pen& pen, const SongCard& song, rb::Rect line) {
    const int y = middle_of(pen, line), right = line.x + line.width;
    if (song.favourite) pen.write("★", {line.x - 3, y}, Type::small, pen.inks.gold);
    pen.write(song.title, {line.x + 8, y}, Type::small, pen.inks.text, rb::Align::left, line.width - 82);
    pen.write(minutes_of(song.length), {right - 34, y}, Type::small, pen.inks.dim, rb::Align::right);
    pen.write(rb::ZeroPadded(song.rating), {right - 15, y}, Type::small, rating_ink(pen, song.rating),
              rb::Align::right);
    if (song.best_rank != 0)
      pen.write({&song.best_rank, 1}, {right, y}, Type::small, pen.inks.cool, rb::Align::right);
  }

  Lobby& lobby_;
  SongOrder order_;
  std::string search_;
  std::vector<int> found_;
  std::optional<SongId> selected_;
  ListView list_;
};

}  // namespace

void open_songs(Lobby& lobby, SongOrder order) { lobby.open(std::make_shared<Songs>(lobby, order)); }

}  // namespace game
