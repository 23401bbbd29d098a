#pragma once

#include "store/database.hpp"

namespace game {

/// The song list as the menus show it: each song once, in the order of their titles. It takes a while to
/// make, so that searching is quick.
class Catalogue {
 public:
  explicit Catalogue(KnownFiles files);

  std::span<const SongCard> songs() const { return cards_; }
  std::span<const Unreadable> unreadable() const { return unreadable_; }

  /// None if it is not listed.
  SongCard* card(SongId song);

  std::vector<int> find(std::string_view words, SongOrder order) const;

  /// From the first file that still holds it.
  rb::Song open(SongId song, rb::Arrangement arrangement) const;

 private:
  struct Copy {
    SongId song;
    const KnownFile* file = nullptr;
    const Finding* finding = nullptr;
    int card = 0;
  };

  struct Keys {
    std::string text;  // Folded: the title, and the name of each copy.
    std::int64_t found = 0;
  };

  std::span<const Copy> copies_of(SongId song) const;

  KnownFiles files_;
  std::vector<Copy> copies_;  // By song.
  std::vector<SongCard> cards_;
  std::vector<Keys> keys_;  // One for each card.
  std::vector<Unreadable> unreadable_;
};

}  // namespace game
