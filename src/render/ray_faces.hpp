#pragma once

#include "render/ray_grid.hpp"

namespace rb::ray {

struct Span {
  int from = 0, to = 0;  ///< Columns. `to` is not one of them.
};

/// The part of a wall's side, or of a door, that some neighbouring columns see.
struct Face {
  /// One coordinate of a column's ray.
  struct Course {
    float ahead = 0, right = 0;
  };

  Span span;
  float distance = 0;  ///< From the eye to its plane.
  Course toward{1, 0}, along;
  float u = 0;  ///< Across its texture, 0 to 1, at the point of the plane that is nearest the eye.
  int wall = 0;
  Color light = 0;
};

/// Walks the grid as a DDA does, but with a whole beam of columns at a time, which parts where a cell's
/// corner lies inside it. So the work follows the number of cells in sight, and not the frame's width.
class FaceFinder {
 public:
  /// From left to right, over every column. Where there is no wall in sight, a face stands in the fog.
  std::span<const Face> find(const Grid& grid, const Lens& lens);

 private:
  struct Beam {
    Span span;
    std::array<int, 2> cell{}, step{};
    int crossed = -1;  ///< The axis along which it came into its cell.
  };
  struct Walk;

  std::vector<Beam> beams_;
  std::vector<Face> faces_;
};

}  // namespace rb::ray
