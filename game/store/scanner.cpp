#include "store/scanner.hpp"

#include <algorithm>
#include <utility>

#include "rasterbeat/core/text.hpp"
#include "rasterbeat/io/assets.hpp"

namespace game {
namespace {

namespace fs = std::filesystem;

// They are few, and are not stored, because they move with the program.
KnownFiles read_bundled_songs() {
  KnownFiles files;
  std::error_code missing;
  for (const fs::path& path :
       std::set<fs::path>(fs::directory_iterator(rb::asset_path("songs"), missing), {})) {
    if (!is_named_as_song(path)) continue;
    FileReading reading(KnownFile{.place = {path.string()}});
    while (reading.songs_left() > 0) reading.read_next();
    files.push_back(std::make_shared<const KnownFile>(reading.take()));
  }
  return files;
}

}  // namespace

struct Scanner::Job {
  Scan scan;
  int cancellations = 0;  // Before it started.
  bool begun = false, failed_to_save = false;
};

Scanner::Scanner(Database& database, const Stored& stored, fs::path downloads,
                 std::function<void(ScanUpdate&)> deliver)
    : database_(database),
      downloads_(std::move(downloads)),
      deliver_(std::move(deliver)),
      bundled_(read_bundled_songs()),
      shelf_(stored.places, stored.files) {}

ScanUpdate Scanner::first_update() {
  ScanUpdate update;
  list(update);
  return update;
}

void Scanner::add(const std::string& place) { start({shelf_, place, downloads_}); }

void Scanner::rescan() { start(Scan(shelf_)); }

void Scanner::forget(const Place& place) {
  // A scan under way could bring its songs back. The rescan drops them, and finishes the other folders.
  cancel();
  worker_.start([this, place] {
    shelf_.forget(place.path);
    const fs::path path = place.path;
    if (std::error_code gone; path.parent_path() == downloads_ && !place.url.empty()) fs::remove(path, gone);
    return false;
  });
  rescan();
}

void Scanner::start(Scan scan) {
  ++unfinished_;
  ++running_;
  worker_.start(
      [this, job = std::make_shared<Job>(Job{std::move(scan), cancellations_})] { return step(*job); });
}

bool Scanner::step(Job& job) {
  const bool more = job.cancellations == cancellations_ && job.scan.step(running_ > 1 ? 1ms : 20ms);
  if (!more) --running_;
  ScanUpdate update{.news = job.scan.take_news()};

  // A catalogue costs time for every song, so batches grow with the shelf, and the whole stays linear.
  const std::size_t batch = more ? 32 + shelf_.file_count() / 16 : 1;
  // A folder is remembered in the first step, and that is saved at once.
  if (!std::exchange(job.begun, true) || !more || shelf_.changes() - saved_changes_ >= batch)
    save(job, update.news);

  // Nothing piles up while nobody polls.
  if (more && undelivered_ > 0 && update.news.notices.empty()) return true;
  if (shelf_.changes() - listed_changes_ >= batch) list(update);
  update.progress = job.scan.progress();
  ++undelivered_;
  worker_.send([this, more, update = std::move(update)]() mutable {
    --undelivered_;
    if (!more) --unfinished_;
    deliver_(update);
  });
  return more;
}

void Scanner::save(Job& job, Library::News& news) {
  saved_changes_ = shelf_.changes();
  try {
    shelf_.save(database_);
  } catch (const rb::Error& error) {
    if (!std::exchange(job.failed_to_save, true)) news.notices.emplace_back(error.what());
  }
}

void Scanner::list(ScanUpdate& update) {
  listed_changes_ = shelf_.changes();
  KnownFiles files = shelf_.files();
  files.insert(files.begin(), bundled_.begin(), bundled_.end());
  update.catalogue = std::make_shared<Catalogue>(std::move(files));
  for (const auto& entry : shelf_.places()) update.places.push_back(entry.second);
}

}  // namespace game
