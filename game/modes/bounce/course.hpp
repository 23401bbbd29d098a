#pragma once

#include <optional>

#include "modes/bounce/track.hpp"
#include "rules/map.hpp"

namespace game::bounce {

enum class Cell : std::uint8_t { hole, solid, checkpoint };

/// Reads a painted level: a PNG or BMP that is 16 wide, with the start at the bottom. The map's rows run from
/// the start, its cells are Cells, and its one object's value is the theme.
Map read_course(const std::string& path);

/// The track of a time trial.
class Course {
 public:
  struct Place {
    int row = 0, x = 0;
  };

  /// `map` must outlive the course. Throws if `read_course` could not have made it.
  explicit Course(const Map& map);

  int rows() const { return map_->height; }
  int finish_row() const { return rows() + 2; }
  int theme() const { return map_->objects.front().value; }

  /// Past the last row all is solid, and beside the track or before it all is hole.
  Cell at(std::int64_t column, std::int64_t row) const {
    if (column < 0 || column >= columns || row < 0) return Cell::hole;
    return row >= rows() ? Cell::solid : static_cast<Cell>(map_->cells[row * columns + column]);
  }

  bool is_empty(int row) const { return !place_in(row, Cell::solid); }

  Place start() const { return start_; }
  const std::vector<Place>& checkpoints() const { return checkpoints_; }

  /// Whether a checkpoint is the first of the neighbouring rows that are painted as one.
  bool opens_band(int checkpoint) const {
    return checkpoint == 0 || checkpoints_[checkpoint - 1].row + 1 < checkpoints_[checkpoint].row;
  }

  /// Where the ball comes back after it fell at `row`.
  Place respawn(std::int64_t row) const;

 private:
  std::optional<Place> place_in(int row, Cell least) const;

  const Map* map_;
  Place start_;
  std::vector<Place> checkpoints_;
};

}  // namespace game::bounce
