#include "store/shelf.hpp"

namespace game {

Shelf::Shelf(const std::vector<Place>& places, const KnownFiles& files) {
  for (const Place& place : places) places_.emplace(place.path, place);
  for (const auto& file : files) files_.emplace_hint(files_.end(), file->place.path, file);
}

KnownFiles Shelf::files() const {
  KnownFiles files;
  files.reserve(files_.size());
  for (const auto& entry : files_) files.push_back(entry.second);
  return files;
}

const KnownFile* Shelf::file(const std::string& path) const {
  const auto found = files_.find(path);
  return found == files_.end() ? nullptr : found->second.get();
}

void Shelf::remember(const Place& place) {
  if (!places_.emplace(place.path, place).second) return;
  unsaved_places_.insert(place.path);
  ++changes_;
}

void Shelf::forget(const std::string& path) {
  unsaved_places_.insert(path);
  changes_ += places_.erase(path);
}

void Shelf::put(KnownFile file) {
  const std::string path = file.place.path;
  changes_ += std::max<std::size_t>(file.findings.size(), 1);
  files_[path] = std::make_shared<const KnownFile>(std::move(file));
  unsaved_files_.insert(path);
}

void Shelf::drop(const std::string& path) {
  unsaved_files_.insert(path);
  changes_ += files_.erase(path);
}

void Shelf::save(Database& database) {
  if (unsaved_places_.empty() && unsaved_files_.empty()) return;
  const auto sort_out = [](const auto& paths, const auto& known, auto& present, auto& absent) {
    for (const std::string& path : paths) {
      if (const auto found = known.find(path); found != known.end()) {
        present.push_back(found->second);
      } else {
        absent.push_back(path);
      }
    }
  };
  FileChanges changes;
  sort_out(unsaved_places_, places_, changes.places, changes.forgotten);
  sort_out(unsaved_files_, files_, changes.read, changes.gone);
  database.put_files(changes);
  unsaved_places_.clear();
  unsaved_files_.clear();
}

}  // namespace game
