#pragma once

#include "store/database.hpp"

namespace game {

/// The places that were added and the files found in them, by path, with what is still to be saved.
class Shelf {
 public:
  Shelf(const std::vector<Place>& places, const KnownFiles& files);

  const std::map<std::string, Place>& places() const { return places_; }
  KnownFiles files() const;
  std::size_t file_count() const { return files_.size(); }

  /// None if it is not known.
  const KnownFile* file(const std::string& path) const;

  void remember(const Place& place);
  void forget(const std::string& path);
  void put(KnownFile file);
  void drop(const std::string& path);

  /// Rises with every change.
  std::size_t changes() const { return changes_; }

  /// If it throws, the next call tries again.
  void save(Database& database);

 private:
  std::map<std::string, Place> places_;
  std::map<std::string, std::shared_ptr<const KnownFile>> files_;
  std::set<std::string> unsaved_places_, unsaved_files_;
  std::size_t changes_ = 0;
};

}  // namespace game
