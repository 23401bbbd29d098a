#include "menu/page.hpp"
#include "menu/screens.hpp"
#include "rasterbeat/core/text.hpp"

namespace game {
namespace {

std::string last_name_in(std::string_view place) { return std::string(rb::without_folder(place)); }

void browse_for_songs(Lobby& lobby) {
  if (lobby.options.pick_files) return lobby.options.pick_files();
  const auto take = [&lobby](const std::filesystem::path& path) {
    lobby.library.add(path.string());
    lobby.back();
  };
  open_browser(lobby, {.title = "Add songs", .takes_folders = true, .take = take});
}

void ask_to_remove(Lobby& lobby, const std::string& place) {
  const auto remove = [&lobby, place] {
    const std::vector<std::string> places = lobby.library.places();
    const auto found = std::ranges::find(places, place);
    if (found != places.end()) lobby.library.forget(static_cast<int>(found - places.begin()));
    lobby.back();
  };
  lobby.open(std::make_shared<Page>(lobby, "Remove " + last_name_in(place) + "?", [&lobby, place, remove] {
    return std::vector<Row>{
        {"Keep it", "", place, [&lobby] { lobby.back(); }},
        {"Remove it", "", "Its songs leave the list. Your files and scores stay.", remove}};
  }));
}

std::vector<Row> source_rows(Lobby& lobby) {
  const auto rescan = [&lobby] {
    lobby.library.rescan();
    lobby.back();
  };
  std::vector<Row> rows{
      {"Browse…", "",
       "Choose a song, a zip or a whole folder. You can also drop one on the window, or paste a link in the "
       "song list.",
       [&lobby] { browse_for_songs(lobby); }},
      {"Look for changes", "",
       "Reads what is new in the folders that you have added. Each start does this too.", rescan}};
  if (lobby.library.progress().busy)
    rows.push_back({"Stop reading", "", "Ends every scan and download. What has been read stays.",
                    [&lobby] { lobby.library.cancel(); }});

  for (const std::string& place : lobby.library.places()) {
    rows.push_back({last_name_in(place), "Remove", place, [&lobby, place] { ask_to_remove(lobby, place); }});
  }
  return rows;
}

}  // namespace

void open_sources(Lobby& lobby) {
  lobby.open(std::make_shared<Page>(lobby, "Add songs", [&lobby] { return source_rows(lobby); }));
}

void open_unreadable(Lobby& lobby) {
  const auto page = std::make_shared<Page>(lobby, "Not read", [&lobby] {
    std::vector<Row> rows;
    for (const Unreadable& file : lobby.library.unreadable())
      rows.push_back(
          {.label = last_name_in(file.place), .help = capitalised(file.cause) + "\n" + file.place});
    return rows;
  });
  page->choices.set({back_choice(lobby)});
  lobby.open(page);
}

}  // namespace game
