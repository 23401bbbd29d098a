#include "modes/raid/overlay.hpp"

#include <cmath>

#include "hud/hud.hpp"
#include "rasterbeat/gfx/blit.hpp"

namespace game::raid {
namespace {

constexpr std::array<std::string_view, slot_count> slot_names{"FORK", "HORN", "ORGAN", "GRENADE", "HEALTH"};
constexpr SongTime recoil_time = 140ms, flash_time = 60ms, hurt_time = 400ms;
constexpr int map_reach = 9;  // Cells from the player to the small map's edge.

float share_of(SongTime part, SongTime whole) {
  return std::clamp(static_cast<float>(rb::to_seconds(part) / rb::to_seconds(whole)), 0.F, 1.F);
}

class Painter : Overlay {
 public:
  explicit Painter(const Overlay& overlay) : Overlay(overlay) {}

  void draw_body() const {
    draw_hand();
    draw_hurt();
  }

  void draw_readouts() const {
    if (level.is_song()) draw_targets();
    draw_crosshair();
    draw_small_map();
    draw_stock();
    if (!level.is_song()) draw_standing();
    draw_errand();
  }

 private:
  // Lengths are in pixels of height. These allow for wide pixels.
  int across(float length) const { return static_cast<int>(std::lround(length / options.pixel_aspect)); }
  rb::Point offset(rb::Point from, float x, float y) const {
    return {from.x + across(x), from.y + static_cast<int>(std::lround(y))};
  }
  rb::Rect square(rb::Point middle, float side) const {
    return {middle.x - across(side / 2), middle.y - static_cast<int>(side / 2), across(side),
            static_cast<int>(side)};
  }

  // A dark edge keeps a line clear against any wall.
  void stroke(std::span<const rb::Point> points, rb::Color color, int thickness, bool has_edge = true) const {
    for (const bool is_edge : {true, false}) {
      if (is_edge && !has_edge) continue;
      for (std::size_t i = 1; i < points.size(); ++i) {
        rb::draw_line(frame_, points[i - 1], points[i], is_edge ? inks_.shade : color,
                      thickness + (is_edge ? 2 * pen_.unit : 0));
      }
    }
  }

  void ring(rb::Point middle, float radius, rb::Color color, int thickness, bool has_edge = true) const {
    constexpr int sides = 36;
    std::array<rb::Point, sides + 1> points;
    for (int side = 0; side <= sides; ++side) {
      const Place spoke = rb::direction(rb::degrees(360 / sides * side));
      points[side] = offset(middle, radius * spoke.x.to_float(), radius * spoke.y.to_float());
    }
    stroke(points, color, thickness, has_edge);
  }

  void draw_hand() const {
    const float kick = 1 - share_of(now_ - player_.fired, recoil_time);
    const float pace =
        options.reduced_motion ? 0 : std::min(rb::polar(player_.velocity).length.to_float() / 4, 1.F);
    const float stride = rb::sin(player_.walked * 2).to_float() * pace;
    const float scale = std::min<float>(frame_.height, 1.5F * height_) * 0.4F / Art::hand_size.height;
    const rb::Point muzzle = offset({centre_.x, frame_.height}, scale * (30 + 5 * stride + 3 * kick),
                                    scale * (-58 + 3 * stride * stride + 8 * kick));
    if (now_ - player_.fired < flash_time)
      rb::blit_scaled(frame_, art.things.cell(Art::cell_size, Art::first_blast),
                      square(offset(muzzle, -3 * scale, -8 * scale), 60 * scale));
    const rb::Point corner = offset(muzzle, -56 * scale, -21 * scale);
    rb::blit_scaled(frame_, art.hands.cell(Art::hand_size, player_.slot),
                    {corner.x, corner.y, across(Art::hand_size.width * scale),
                     static_cast<int>(Art::hand_size.height * scale) + 1});
  }

  // Only the frame's edge turns red, so that no run of blows makes a large flash.
  void draw_hurt() const {
    const int thickness = static_cast<int>(height_ / 40 * (1 - share_of(now_ - hurt, hurt_time)));
    if (thickness > 0)
      rb::draw_rect(frame_, frame_.bounds(), {inks_.danger, options.few_colours ? 0 : 35}, thickness);
  }

  rb::Point mark_point(int spell) const {
    const rb::RayProjection& seen = *marks[spell % 2];
    const auto near_frame = [](float value, int side) {
      return static_cast<int>(std::clamp(value, -2.F * side, 3.F * side));
    };
    return {near_frame(seen.x, frame_.width), near_frame(seen.y, frame_.height)};
  }

  Fixed turn_to(const Mark& mark) const {
    return rb::wrap_angle(rb::polar(state.enemies[mark.enemy].place - player_.place).angle - player_.heading);
  }

  // The bull's-eye is gold while a shot would strike, and else arrows show which way to turn. Corners frame
  // the enemy that comes next.
  void draw_mark(const Mark& mark, bool is_current) const {
    const Fixed turn = turn_to(mark);
    const bool is_aimed = abs(turn) <= aim_cone;
    for (int arrow = 0; is_current && !is_aimed && arrow < 2; ++arrow) {
      const float side = turn < 0 ? -1 : 1, size = height_ / 45,
                  x = side * (7 + 1.5F * static_cast<float>(arrow)) * size;
      stroke(std::array{offset(centre_, x, -size), offset(centre_, x + side * size, 0),
                        offset(centre_, x, size)},
             inks_.cool, bold_);
    }
    if (!marks[mark.spell % 2]) return;
    const rb::Point middle = mark_point(mark.spell);
    if (is_current) return ring(middle, eye_, is_aimed ? inks_.gold : inks_.text, bold_);
    const float reach = std::clamp(marks[mark.spell % 2]->scale * 0.46F, height_ / 12, height_ / 3);
    for (const float x : {-reach, reach}) {
      for (const float y : {-reach, reach}) {
        stroke(std::array{offset(middle, x * 0.72F, y), offset(middle, x, y), offset(middle, x, y * 0.72F)},
               inks_.text, pen_.unit);
      }
    }
  }

  // A ring closes on the marked enemy's bull's-eye, and a smaller one on the crosshair. The targets that
  // follow in a burst are beads that run in from both sides.
  void draw_target(int target, float left, bool is_next) const {
    const bool is_seen = state.mark_for(level, target) != nullptr && marks[level.spell_of[target] % 2];
    const rb::Point middle = is_seen ? mark_point(level.spell_of[target]) : centre_;
    const float radius = eye_ + left * run_in_;
    if (!level.follows_in_burst(target)) {
      ring(middle, radius, inks_.cool, is_next ? bold_ + pen_.unit : bold_);
      if (is_next) ring(centre_, height_ / 60 * (1 + 2 * left), inks_.cool, pen_.unit, false);
      return;
    }
    const float inner = std::max(
        eye_, radius - run_in_ * share_of(level.targets()[target].time - level.targets()[target - 1].time,
                                          closing_));
    for (const float side : {-1.F, 1.F}) {
      stroke(std::array{offset(middle, side * inner, 0), offset(middle, side * radius, 0)}, inks_.cool,
             bold_);
      rb::fill_ellipse(frame_, square(offset(middle, side * radius, 0), height_ / 45 + 2), inks_.text);
    }
  }

  void draw_targets() const {
    const Judge& judge = moment.judge;
    int next = judge.first_open();
    while (judge.is_due(next, now_ + closing_) && judge.grade(next) != Grade::none) ++next;
    if (next == std::ssize(level.targets())) return;
    for (const Mark& mark : state.marks) {
      if (mark.spell >= 0) draw_mark(mark, mark.spell == level.spell_of[next]);
    }
    for (int target = next; judge.is_due(target, now_ + closing_); ++target) {
      const float left = share_of(level.targets()[target].time - now_, closing_);
      // Wide rings around two enemies would tangle.
      const bool is_in_turn = level.spell_of[target] == level.spell_of[next] || left < 0.4F;
      if (judge.grade(target) == Grade::none && is_in_turn) draw_target(target, left, target == next);
    }
  }

  void draw_crosshair() const {
    const float gap = std::max(2.F, height_ / 120);
    for (const Place arm : {Place{1, 0}, Place{0, 1}, Place{-1, 0}, Place{0, -1}}) {
      const float x = arm.x.to_float() * gap, y = arm.y.to_float() * gap;
      stroke(std::array{offset(centre_, x, y), offset(centre_, 2 * x, 2 * y)}, inks_.text, pen_.unit);
    }
  }

  rb::Color ink_of_lock(int lock) const {
    return lock == 1 ? inks_.gold : lock == 2 ? inks_.text : inks_.cool;
  }

  // North is up. In a song, dots show the way to go.
  void draw_small_map() const {
    const int home = level.cell_at(player_.place), home_x = home % level.width, home_y = home / level.width;
    const rb::Point middle{map_.x + map_reach * cell_.width, map_.y + map_reach * cell_.height};
    const auto paint = [&](int x, int y, rb::Paint color, int inset = 0) {
      rb::fill_rect(
          {frame_, map_},
          {middle.x + (x - home_x) * cell_.width + inset, middle.y + (y - home_y) * cell_.height + inset,
           cell_.width - 2 * inset, cell_.height - 2 * inset},
          color);
    };
    const auto paint_cell = [&](int cell, rb::Color color, int inset = 0) {
      paint(cell % level.width, cell / level.width, color, inset);
    };
    pen_.shade(map_);
    for (int y = std::max(0, home_y - map_reach); y <= std::min(level.height - 1, home_y + map_reach); ++y) {
      for (int x = std::max(0, home_x - map_reach); x <= std::min(level.width - 1, home_x + map_reach); ++x) {
        if (state.fills[y * level.width + x] <= Fill::barrel) paint(x, y, Art::map_floor);
      }
    }
    for (const Door& door : level.doors) {
      if (state.fills[door.cell] == Fill::door) paint_cell(door.cell, ink_of_lock(door.lock));
    }
    for (int cell = home, left = 2 * map_reach; level.is_song() && left > 0; --left)
      paint_cell(cell = state.route.flood().next(level, cell), way_ink_, cell_.width / 3);
    for (const Item& item : state.items) {
      if (item.thing == Thing::exit) paint_cell(level.cell_at(item.place), way_ink_, -pen_.unit);
      if (item.thing == Thing::key && !item.gone)
        paint_cell(level.cell_at(item.place), ink_of_lock(item.lock), -pen_.unit);
    }
    for (const Enemy& enemy : state.enemies) {
      if (enemy.alive() && enemy.act != Act::waiting) paint_cell(level.cell_at(enemy.place), inks_.danger);
    }
    const Place facing = rb::direction(player_.heading) * (2 * cell_.height);
    const rb::Point spot{middle.x + cell_.width / 2, middle.y + cell_.height / 2};
    rb::draw_line(frame_, spot, offset(spot, facing.x.to_float(), facing.y.to_float()), inks_.text,
                  pen_.unit);
    paint_cell(home, inks_.text);
    rb::draw_rect(frame_, map_, inks_.dim, pen_.unit);
  }

  // From the bottom up: what is selected with its ammunition, then a row for each kind of thing carried.
  void draw_stock() const {
    const int right = frame_.width - pen_.margin;
    int y = bottom_ - pen_.line_height(Type::large);
    const int count = player_.slot <= organ_slot ? player_.ammo : player_.stock[player_.slot];
    const Line selected = player_.slot == fork_slot ? Line("{}", slot_names[fork_slot])
                                                    : Line("{} {}", slot_names[player_.slot], count);
    pen_.write(selected, {right, y}, Type::large, inks_.gold, rb::Align::right);
    if (pen_.compact) return;
    const int side = 24 * pen_.unit;
    const auto row = [&](Thing thing, int lock, int amount) {
      if (amount == 0) return;
      y -= side;
      rb::blit_scaled(frame_, art.icon(thing, lock), {right - across(side), y, across(side), side});
      if (thing == Thing::key) return;
      pen_.write(Line("{}", amount), {right - across(side), y + side / 2}, Type::small, inks_.text,
                 rb::Align::right);
    };
    row(Thing::ammo, 0, player_.ammo);
    row(Thing::grenade, 0, player_.stock[grenade_slot]);
    row(Thing::health, 0, player_.stock[health_slot]);
    for (int lock = 1; lock < std::ssize(lock_names); ++lock)
      row(Thing::key, lock, player_.has_key(lock) ? 1 : 0);
  }

  // On a map: score, foes, health and lives.
  void draw_standing() const {
    const Tally& tally = moment.judge.tally();
    const int below = pen_.margin + pen_.write(rb::ZeroPadded(tally.score, 7), {pen_.margin, pen_.margin},
                                               Type::large, inks_.text);
    pen_.write(Line("FOES {}/{}", state.kills, state.enemies.size()), {pen_.margin, below}, Type::small,
               inks_.text);
    const int top = draw_health(pen_, tally.health);
    constexpr std::string_view hearts = "♥♥♥";
    pen_.write(hearts.substr(0, hearts.size() / 3 * player_.lives), {frame_.width - pen_.margin, top},
               Type::large, inks_.danger, rb::Align::right);
  }

  void draw_errand() const {
    const auto say = [&](std::string_view text, rb::Color ink) {
      const Type type = level.is_song() ? Type::small : Type::large;
      const rb::Size size = pen_.measure(text, type);
      const int top = frame_.height / 6 - size.height;
      pen_.shade({centre_.x - size.width / 2 - 2 * pen_.unit, top, size.width + 3 * pen_.unit, size.height});
      pen_.write_centred(text, top, type, ink);
    };
    if (now_ - player_.revived < 2s)
      return say(player_.lives == 1 ? "Last life!" : "A life is lost", inks_.danger);
    if (state.missing_key != 0)
      return say(Line("Find the {} key", lock_names[state.missing_key]), inks_.gold);
    if (!level.is_song()) return;
    if (state.escaped) return say("Escaped! Play to the end", inks_.fresh);
    const int room = level.room_at(now_);
    const bool has_key = player_.has_key(level.doors.back().lock);
    if (now_ >= level.outline->end())
      return say(has_key ? "Time is up: get out!" : "Time is up: find the key!", inks_.danger);
    if (state.doors.back() > 0) return say("Run for the exit", inks_.fresh);
    if (room > 0 && now_ - level.rooms[room].start < 2s) return say("A door opens", inks_.text);
    if (room >= level.key_room && !has_key && now_ > level.outline->start() + count_in)
      say("Follow the trail to the key", inks_.gold);
  }

  const Pen& pen_ = moment.pen;
  const Inks& inks_ = pen_.inks;
  const rb::SurfaceView frame_ = pen_.frame;
  const rb::Color way_ink_ = options.colour_blind ? inks_.cool : inks_.fresh;
  const Player& player_ = state.player;
  const SongTime now_ = moment.now;
  const SongTime closing_ = options.look_ahead * 2 / 3;  // A second, at the usual look-ahead.
  const rb::Point centre_{frame_.width / 2, frame_.height / 2};
  // An upright frame is laid out as the 4:3 one that fits in it.
  const float height_ = std::min<float>(frame_.height, frame_.width* options.pixel_aspect * 0.75F);
  const float eye_ = height_ / 8;     // The bull's-eye's radius.
  const float run_in_ = height_ / 4;  // How far outside it a ring starts.
  const int bold_ = pen_.compact ? 1 : 2 * pen_.unit;
  // The key hints run along the foot of the frame.
  const int bottom_ = frame_.height - pen_.line_height(Type::small) - 4 * pen_.unit;
  const rb::Size cell_{std::max(1, across(std::floor(height_ / 90))),
                       std::max(1, static_cast<int>(height_ / 90))};
  const rb::Rect map_{pen_.margin, bottom_ - (2 * map_reach + 1) * cell_.height,
                      (2 * map_reach + 1) * cell_.width, (2 * map_reach + 1) * cell_.height};
};

}  // namespace

void draw_body(const Overlay& overlay) { Painter(overlay).draw_body(); }
void draw_readouts(const Overlay& overlay) { Painter(overlay).draw_readouts(); }

}  // namespace game::raid
