#include "render/ray_faces.hpp"

#include <cmath>
#include <utility>

namespace rb::ray {
namespace {

using Shape = RayCell::Shape;
using Pair = Lens::Pair;

// Of full_weight: walls that run along x are darker, so that corners show.
constexpr int side_wall_weight = 200;

bool is_empty(Span span) { return span.from == span.to; }

}  // namespace

struct FaceFinder::Walk {
  const Grid& grid;
  const Lens& lens;
  std::vector<Beam>& beams;
  std::vector<Face>& faces;

  // The columns that pass to the right of the line from the eye through `point`, and those to its left. A
  // `sign` of -1 swaps them.
  std::pair<Span, Span> split(Span span, Pair point, int sign = 1) const {
    const float depth = static_cast<float>(sign) * lens.depth_of(point) * lens.spread;
    // By how much column x passes to the left of it is `lead - x * depth`.
    const float lead =
        static_cast<float>(sign) * lens.aside_of(point) + depth * static_cast<float>(lens.size.width - 1) / 2;
    const auto from = static_cast<float>(span.from), to = static_cast<float>(span.to);
    const bool starts_left = lead >= from * depth, ends_left = lead >= (to - 1) * depth;
    if (starts_left == ends_left) return starts_left ? std::pair(Span{}, span) : std::pair(span, Span{});
    const int cut = static_cast<int>(within(lead / depth + 1, from, to));
    const Span first{span.from, cut}, second{cut, span.to};
    return starts_left ? std::pair(second, first) : std::pair(first, second);
  }

  void start() const {
    const auto [down, up] = split({0, lens.size.width}, {1, 0});
    for (const auto& [half, step_y] : {std::pair(down, 1), std::pair(up, -1)}) {
      const auto [left, right] = split(half, {0, 1});
      for (const auto& [span, step_x] : {std::pair(left, -1), std::pair(right, 1)}) {
        if (!is_empty(span))
          beams.push_back({span, {floor_of(lens.eye[0]), floor_of(lens.eye[1])}, {step_x, step_y}});
      }
    }
  }

  // `u` grows with the other axis, times `reading`.
  void add_face(const Beam& beam, int axis, float plane, float reading, float u, int wall,
                Color light) const {
    const auto step = static_cast<float>(beam.step[axis]);
    faces.push_back({beam.span,
                     std::abs(plane),
                     {step * lens.ahead[axis], step * lens.right[axis]},
                     {reading * lens.ahead[1 - axis], reading * lens.right[1 - axis]},
                     u,
                     wall,
                     light});
  }

  void meet_wall(const Beam& beam, Pair middle, int wall) const {
    const int axis = beam.crossed;
    std::array before = beam.cell;
    before[axis] -= beam.step[axis];
    const Color light = grid.light_at(Grid::index_of(before[0], before[1]));
    // Every face reads from left to right.
    const auto reading = static_cast<float>(axis == 0 ? beam.step[0] : -beam.step[1]);
    add_face(beam, axis, middle[axis] - 0.5F * static_cast<float>(beam.step[axis]), reading,
             0.5F - reading * middle[1 - axis], wall, axis == 0 ? light : mix(0, light, side_wall_weight));
  }

  void meet_door(const Beam& beam, Pair middle, int index) const {
    const Grid::Block door = grid.blocks[index];
    const int axis = door.shape == Shape::door_along_x ? 1 : 0;
    if (middle[axis] * static_cast<float>(beam.step[axis]) < 0) return leave(beam, middle);
    Pair near = middle, far = middle;
    near[1 - axis] += static_cast<float>(door.opened) / 255 - 0.5F;
    far[1 - axis] += 0.5F;
    const int sign = axis == 0 ? -beam.step[0] : beam.step[1];
    const auto [gap, rest] = split(beam.span, near, sign);
    const auto [panel, beyond] = split(rest, far, sign);
    if (!is_empty(panel))
      add_face({panel, beam.cell, beam.step}, axis, middle[axis], 1, -near[1 - axis], door.wall,
               grid.light_at(index));
    for (const Span span : {gap, beyond}) leave({span, beam.cell, beam.step}, middle);
  }

  // The columns that leave the cell along y, and those that do along x.
  std::pair<Span, Span> exits(const Beam& beam, Pair middle) const {
    const Pair corner{middle[0] + 0.5F * static_cast<float>(beam.step[0]),
                      middle[1] + 0.5F * static_cast<float>(beam.step[1])};
    return split(beam.span, corner, beam.step[0] * beam.step[1]);
  }

  void send_on(Beam beam, Span span, int axis) const {
    if (is_empty(span)) return;
    beam.cell[axis] += beam.step[axis];
    beams.push_back({span, beam.cell, beam.step, axis});
  }

  void leave(const Beam& beam, Pair middle) const {
    const auto [along_y, along_x] = exits(beam, middle);
    send_on(beam, along_x, 0);
    send_on(beam, along_y, 1);
  }

  void follow(const Beam& from) const {
    int x = from.cell[0], y = from.cell[1];
    Span span = from.span;
    for (int crossed = from.crossed;;) {
      const auto beam = [&] { return Beam{span, {x, y}, from.step, crossed}; };
      const Pair middle{static_cast<float>(x) + 0.5F - lens.eye[0],
                        static_cast<float>(y) + 0.5F - lens.eye[1]};
      const int index = Grid::index_of(x, y);
      const Grid::Block block = grid.blocks[index];
      if (lens.depth_of(middle) > lens.sight + 1) return faces.push_back({span, lens.sight});
      if (block.shape > Shape::wall) return meet_door(beam(), middle, index);
      if (block.shape == Shape::wall && crossed >= 0) return meet_wall(beam(), middle, block.wall);
      const auto [along_y, along_x] = exits(beam(), middle);
      if (is_empty(along_y)) {
        x += from.step[0];
        crossed = 0;
      } else {
        if (!is_empty(along_x)) beams.push_back({along_x, {x + from.step[0], y}, from.step, 0});
        span = along_y;
        y += from.step[1];
        crossed = 1;
      }
    }
  }
};

[[gnu::flatten]] std::span<const Face> FaceFinder::find(const Grid& grid, const Lens& lens) {
  beams_.reserve(lens.size.width);
  faces_.reserve(lens.size.width);
  faces_.clear();
  const Walk walk{grid, lens, beams_, faces_};
  walk.start();
  while (!beams_.empty()) {
    const Beam beam = beams_.back();
    beams_.pop_back();
    walk.follow(beam);
  }
  std::ranges::sort(faces_, {}, [](const Face& face) { return face.span.from; });
  return faces_;
}

}  // namespace rb::ray
