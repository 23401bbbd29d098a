#include "modes/bounce/course.hpp"

#include <algorithm>

#include "rasterbeat/core/error.hpp"
#include "rasterbeat/core/text.hpp"
#include "rasterbeat/io/image.hpp"

namespace game::bounce {
namespace {

constexpr int least_setback = 20;  // Rows from a fall back to its checkpoint.
constexpr int opening_rows = 70;   // A fall in these goes back to the start.
constexpr int half_clear = 128;

// The paint that asks for each theme.
constexpr std::array<rb::Color, theme_names.size()> theme_paints{
    rb::rgb(0x00C0FF), rb::rgb(0xFFC000), rb::rgb(0x804000), rb::rgb(0x008000), rb::rgb(0x8000FF)};

int theme_nearest(rb::Color paint) {
  const auto distance = [&](rb::Color other) {
    const rb::Channels a = rb::channels(paint), b = rb::channels(other);
    return std::abs(a.red - b.red) + std::abs(a.green - b.green) + std::abs(a.blue - b.blue);
  };
  return static_cast<int>(std::ranges::min_element(theme_paints, {}, distance) - theme_paints.begin());
}

Cell cell_of(const rb::Sprite& image, int x, int y) {
  const rb::Color color = image.pixels().view().at(x, y);
  const bool clear = image.alpha().pixels != nullptr && image.alpha().at(x, y) < half_clear;
  if (clear || color == rb::rgb(0xFFFFFF)) return Cell::hole;
  return color == rb::rgb(0xFF0000) ? Cell::checkpoint : Cell::solid;
}

bool is_sound(const Map& map) {
  const auto is_cell = [](int cell) { return cell >= 0 && cell <= static_cast<int>(Cell::checkpoint); };
  return map.width == columns && map.height > 0 && map.height <= rb::max_image_side &&
         std::ssize(map.cells) == map.height * columns && std::ranges::all_of(map.cells, is_cell) &&
         map.objects.size() == 1 && map.objects[0].value >= 0 &&
         map.objects[0].value < std::ssize(theme_names);
}

}  // namespace

Map read_course(const std::string& path) {
  const rb::Sprite image = rb::load_image(path);
  const auto [width, height] = image.size();
  if (width != columns)
    throw rb::Error(path,
                    "a level must be 16 pixels wide, and this picture's width is " + std::to_string(width));
  Map map{rb::printable(std::filesystem::path(path).stem().string()), width, height};
  std::array<int, theme_names.size()> votes{};
  for (int y = height - 1; y >= 0; --y) {
    for (int x = 0; x < width; ++x) {
      const Cell cell = cell_of(image, x, y);
      map.cells.push_back(static_cast<int>(cell));
      if (cell == Cell::solid) ++votes[theme_nearest(image.pixels().view().at(x, y))];
    }
  }
  if (std::count(map.cells.begin(), map.cells.begin() + columns, static_cast<int>(Cell::hole)) == columns)
    throw rb::Error(path, "row 0, at the bottom of the picture, has no tile to start on");
  map.objects.push_back({.value = static_cast<int>(std::ranges::max_element(votes) - votes.begin())});
  return map;
}

Course::Course(const Map& map) : map_(&map) {
  const std::optional<Place> start = is_sound(map) ? place_in(0, Cell::solid) : std::nullopt;
  if (!start) throw rb::Error("this is no level for Bounce");
  start_ = *start;
  for (int row = 0; row < rows(); ++row) {
    if (const std::optional<Place> place = place_in(row, Cell::checkpoint)) checkpoints_.push_back(*place);
  }
}

// The middle of the row's widest stretch of cells that are at least `least`.
std::optional<Course::Place> Course::place_in(int row, Cell least) const {
  std::optional<Place> place;
  for (int column = 0, width = 0, widest = 0; column < columns; ++column) {
    width = at(column, row) >= least ? width + 1 : 0;
    if (width > widest) place = {row, (column + 1) * tile - width * tile / 2};
    widest = std::max(widest, width);
  }
  return place;
}

Course::Place Course::respawn(std::int64_t row) const {
  const auto too_near = std::ranges::lower_bound(checkpoints_, row - least_setback, {}, &Place::row);
  return row <= opening_rows || too_near == checkpoints_.begin() ? start_ : too_near[-1];
}

}  // namespace game::bounce
