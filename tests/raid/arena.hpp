#pragma once

#include "modes/raid/bot.hpp"

namespace game::raid {

/// # is a wall, + a door, B a door with a brass lock and k its key. The other letters are in Thing's order.
inline Map map_from(std::initializer_list<std::string_view> rows) {
  constexpr std::string_view letters = ">X+*IbhfokagmHO123";
  Map map{"arena", static_cast<int>(rows.begin()->size()), static_cast<int>(rows.size())};
  for (const std::string_view row : rows) {
    for (const char letter : row) {
      const int cell = static_cast<int>(map.cells.size());
      map.cells.push_back(letter == '#' ? 1 : 0);
      const std::size_t kind = letters.find(letter == 'B' ? '+' : letter);
      if (kind == std::string_view::npos) continue;
      map.objects.push_back({static_cast<int>(kind), cell % map.width, cell / map.width,
                             letter == 'B' || letter == 'k' ? 1 : 0});
    }
  }
  map.cells.resize(map.cells.size() * layer_count);
  return map;
}

/// A game whose state a test can see. Its level's cells are one further right and down than its map's.
struct Arena {
  explicit Arena(Outline its_outline) : outline(std::move(its_outline)) {}
  Arena(std::initializer_list<std::string_view> rows, Difficulty difficulty = Difficulty::normal)
      : Arena(Outline{.chart = {difficulty}, .map = map_from(rows)}) {}
  Arena(const Arena&) = delete;

  /// Takes effect in the next step.
  void send(Control control, int value = 1) { inputs.push_back({now + SongTime{1}, control, value}); }
  void tap(Control control) {
    send(control);
    send(control, 0);
    run(rb::Steps{1});
  }
  void run(SongTime length, Bot* bot = nullptr) {
    for (const SongTime end = now + length; now < end && !(outline.is_map() && judge.finished());
         inputs.clear()) {
      now += rb::Steps{1};
      if (bot != nullptr) bot->play(level, state, now, skill, inputs);
      simulate(level, state, now, inputs, judge);
    }
  }
  int health() const { return judge.tally().health; }

  Outline outline;
  Level level = build_level(outline);
  State state = first_state(level);
  Player& player = state.player;
  Judge judge{outline.chart};
  Skill skill{false, outline.chart, 0};
  SongTime now = outline.is_map() ? 0s : outline.start();
  std::vector<rb::Input> inputs;
};

}  // namespace game::raid
