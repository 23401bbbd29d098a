#pragma once

#include <optional>

#include "rasterbeat/render/tilemap.hpp"

// Boxes, in whole units. Positions, sizes and motions must lie within 2^28 of zero.
namespace rb {

/// The sides of a moving box that met something.
struct Sides {
  bool left = false, right = false, top = false, bottom = false;
  friend bool operator==(Sides, Sides) = default;
};

/// Edges that only touch do not count.
constexpr bool overlaps(Rect first, Rect second) { return overlap(first, second).width > 0; }

struct Contact {
  Point travel;  ///< The part of the motion that comes before it.
  Sides sides;   ///< None if the boxes overlapped from the start.
};

/// Where `box` first runs into `obstacle` on its straight way, however fast it goes. If both move, pass the
/// difference of their motions.
std::optional<Contact> sweep(Rect box, Point motion, Rect obstacle);

/// Moves `box` across and then down, each as far as the map's solid layers allow, so that it slides along
/// walls and never tunnels. Cells that it is in already do not stop it.
Sides slide(Rect& box, Point motion, const TileMap& map);

/// Pushes `box` back inside `bounds`. Returns the sides that were outside.
Sides keep_within(Rect& box, Rect bounds);

}  // namespace rb
