#include "modes/raid/space.hpp"

#include <functional>

#include "modes/raid/state.hpp"

namespace game::raid {
namespace {

// One axis of a ray's walk from cell to cell.
struct Crossings {
  Fixed next, gap;
  int stride;

  Crossings(Fixed from, Fixed along, int cell_stride)
      : gap(abs(1 / along)), stride(along < 0 ? -cell_stride : cell_stride) {
    const Fixed inside = from - floor(from);
    next = along == 0 ? gap : (along < 0 ? inside : 1 - inside) / abs(along);
  }
};

}  // namespace

bool Space::has_room(Place place) const {
  for (int y = floor(place.y - body_radius); y <= floor(place.y + body_radius); ++y) {
    for (int x = floor(place.x - body_radius); x <= floor(place.x + body_radius); ++x) {
      const Fill fill = fills[y * level.width + x];
      if (fill == Fill::clear) continue;
      const Fixed apart = std::max(abs(place.x - x - 0.5), abs(place.y - y - 0.5));
      if (fill >= Fill::door || apart < body_radius + prop_radius) return false;
    }
  }
  return true;
}

Place Space::slide(Place from, Place by) const {
  if (has_room({from.x + by.x, from.y})) from.x += by.x;
  if (has_room({from.x, from.y + by.y})) from.y += by.y;
  return from;
}

Space::Stop Space::trace(Place from, Place along, Fixed range, Fill least) const {
  Crossings columns(from.x, along.x, 1), rows(from.y, along.y, level.width);
  for (int cell = level.cell_at(from);;) {
    Crossings& nearer = columns.next < rows.next ? columns : rows;
    const Fixed distance = nearer.next;
    if (distance >= range) return {range, cell};
    nearer.next += nearer.gap;
    cell += nearer.stride;
    if (fills[cell] < least) continue;
    if (fills[cell] >= Fill::door || abs(cross(along, level.centre_of(cell) - from)) < prop_radius)
      return {distance, cell};
  }
}

bool Space::in_sight(Place from, Place to, Fill least) const {
  const Fixed distance = rb::polar(to - from).length;
  return distance == 0 || trace(from, (to - from) / distance, distance, least).distance == distance;
}

int Flood::next(const Level& level, int cell) const {
  int best = cell;
  for (const int neighbour : level.neighbours(cell)) {
    if (steps(neighbour) < steps(best)) best = neighbour;
  }
  return best;
}

void Route::update(const Level& level, const State& state, SongTime now) {
  const auto is_early = [&](const Door& door) { return door.opens > now; };
  const int early_doors =
      static_cast<int>(level.doors.end() - std::ranges::partition_point(level.doors, std::not_fn(is_early)));
  const std::pair situation{state.player.keys, early_doors};
  if (situation == searched_for_) return;
  searched_for_ = situation;
  barred_.resize(level.fills.size());
  for (const Door& door : level.doors)
    barred_[door.cell] = is_early(door) || !state.player.has_key(door.lock);

  // A way through barrels, which have to be shot, is the second choice.
  for (const Fill most : {Fill::clear, Fill::barrel}) {
    const auto is_passable = [&](int cell) {
      return state.fills[cell] <= most || (state.fills[cell] == Fill::door && !barred_[cell]);
    };
    flood_.spread(level, level.cell_at(state.player.place), is_passable);
    std::optional<int> goal;
    std::pair best{true, Flood::unreached};
    for (const Item& item : state.items) {
      const bool is_exit = item.thing == Thing::exit;
      if (!is_exit && (item.thing != Thing::key || state.player.has_key(item.lock))) continue;
      const std::pair rank{is_exit, flood_.steps(level.cell_at(item.place))};
      if (rank.second == Flood::unreached || rank >= best) continue;
      best = rank;
      goal = level.cell_at(item.place);
    }
    if (!goal && level.is_song()) goal = level.rooms[level.rooms.size() - std::max(early_doors, 1)].centre;
    if (goal) return flood_.spread(level, *goal, is_passable);
  }
}

}  // namespace game::raid
