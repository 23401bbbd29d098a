#include <cstdlib>

#include "menu/page.hpp"
#include "menu/screens.hpp"
#include "rasterbeat/core/text.hpp"

namespace game {
namespace {

namespace fs = std::filesystem;

using Shared = std::shared_ptr<const Browsing>;

void open_folder(Lobby& lobby, const Shared& browsing, const fs::path& folder);

// Folders come first. What cannot be listed is left out.
std::vector<std::pair<bool, fs::path>> entries_of(const fs::path& folder, const Browsing& browsing) {
  std::vector<std::pair<bool, fs::path>> entries;
  std::error_code error;
  for (fs::directory_iterator entry(folder, error); entry != fs::directory_iterator();
       entry.increment(error)) {
    const bool is_file = !entry->is_directory(error);
    if (entry->path().filename().string().starts_with('.')) continue;
    if (!is_file || !browsing.shows || browsing.shows(entry->path()))
      entries.emplace_back(is_file, entry->path());
  }
  std::ranges::sort(entries);
  return entries;
}

std::vector<Row> folder_rows(Lobby& lobby, const Shared& browsing, const fs::path& folder) {
  const std::string where = rb::printable(folder.string());
  const auto row = [&](std::string_view label, std::string value, const fs::path& path, bool takes) {
    return Row{rb::printable(label), std::move(value), where, [&lobby, browsing, path, takes] {
                 lobby.back();
                 takes ? browsing->take(path) : open_folder(lobby, browsing, path);
               }};
  };
  std::vector<Row> rows{row("↑ Up", "", folder.parent_path(), false)};
  if (browsing->takes_folders) rows.push_back(row("♪ Add this whole folder", "", folder, true));
  for (const auto& [is_file, path] : entries_of(folder, *browsing))
    rows.push_back(row(path.filename().string(), is_file ? "" : "Folder", path, is_file));
  return rows;
}

void open_folder(Lobby& lobby, const Shared& browsing, const fs::path& folder) {
  lobby.open(std::make_shared<Page>(lobby, browsing->title,
                                    [rows = folder_rows(lobby, browsing, folder)] { return rows; }));
}

}  // namespace

void open_browser(Lobby& lobby, Browsing browsing) {
  const char* home = std::getenv("HOME");
  open_folder(lobby, std::make_shared<Browsing>(std::move(browsing)), home != nullptr ? home : "/");
}

}  // namespace game
