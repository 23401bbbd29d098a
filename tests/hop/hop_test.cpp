#include "modes/hop/hop.hpp"

#include <gtest/gtest.h>

#include <set>

#include "hud/hud.hpp"
#include "modes/hop/sim.hpp"
#include "support/outlines.hpp"

namespace game::hop {
namespace {

Tally played(std::vector<Target> targets, std::initializer_list<rb::Input> inputs) {
  Playthrough game(mode, test::outline_of(std::move(targets)));
  for (const rb::Input& input : inputs) game.feed(input);
  game.finish();
  return game.judge().tally();
}

TEST(Hop, LanesGiveMovesAndWhatComesTooSoonGivesWay) {
  const Outline outline = test::outline_of({{.time = 0ms, .lane = 4},
                                            {.time = 100ms, .lane = 0},
                                            {.time = 200ms, .lane = 3},
                                            {.time = 400ms, .lane = 4},
                                            {.time = 560ms, .lane = 1},
                                            {.time = 900ms, .lane = 2}});
  const Level level = build_level(outline);
  std::vector<Move> moves(level.actions.size());
  std::ranges::transform(level.actions, moves.begin(), &Action::move);
  EXPECT_EQ(moves, (std::vector{jump, strike, jump, duck, strike}));
  EXPECT_EQ(level.action_of, (std::vector{0, 0, 1, 2, 3, 4}));
}

TEST(Hop, EachMoveEndsBeforeTheNextOnGroundWithoutCliffs) {
  for (int seed = 0; seed < 40; ++seed) {
    const Outline outline = test::random_outline(seed);
    const Level level = build_level(outline);
    for (std::size_t i = 1; i < level.actions.size(); ++i) {
      EXPECT_GE(level.actions[i].time - level.actions[i - 1].time, 160ms);
      EXPECT_LT(level.actions[i - 1].finish, level.actions[i].time);
    }
    for (SongTime time = outline.start(); time < outline.end(); time += 20ms)
      ASSERT_LE(std::abs(level.ground_at(time + 20ms) - level.ground_at(time)), 1);
  }
}

TEST(Hop, TheGroundFollowsThePitch) {
  const Outline outline =
      test::outline_of({{.time = 0s, .key = 60}, {.time = 1s, .key = 65}, {.time = 2s, .key = 55}});
  const Level level = build_level(outline);
  EXPECT_GT(level.ground_at(1s), level.ground_at(0s));
  EXPECT_LT(level.ground_at(2s), level.ground_at(0s));
}

TEST(Hop, ACoinSharesTheFateOfItsAction) {
  const std::vector<Target> targets{{.time = 0ms, .lane = 4}, {.time = 80ms, .lane = 0}};
  EXPECT_EQ(played(targets, {{120ms, jump, 1}}).good, 2);
  EXPECT_EQ(played(targets, {{-20ms, jump, 1}}).perfect, 2);
  const Tally wrong = played(targets, {{80ms, duck, 1}});
  EXPECT_EQ(wrong.missed, 2);
  EXPECT_EQ(wrong.strays, 1);
}

TEST(Hop, AHoldPaysOnlyIfItIsKept) {
  const std::vector<Target> glide{{.length = 1s, .lane = 4}};
  EXPECT_EQ(played(glide, {{0ms, jump, 1}, {850ms, jump, 0}}).score, 500);
  EXPECT_EQ(played(glide, {{0ms, jump, 1}, {849ms, jump, 0}}).score, 300);
  EXPECT_EQ(played(glide, {{0ms, jump, 1}, {300ms, duck, 0}, {400ms, 99, 1}}).score, 500);
}

TEST(Hop, AGlideStaysUpAndThenLands) {
  const State state{.move = jump, .began = 0s, .finish = 2s};
  EXPECT_EQ(state.lift(0s), 0);
  EXPECT_GT(state.lift(300ms), 24);
  EXPECT_EQ(state.lift(1700ms), state.lift(300ms));
  EXPECT_LT(state.lift(1990ms), 4);
}

TEST(Hop, EverySceneryKeepsToItsPaletteWithoutDithering) {
  setenv("RASTERBEAT_ASSETS", test::project_path("assets").c_str(), 1);
  Outline outline =
      test::outline_of({{.time = 0s}, {.time = 9s, .lane = 0}, {.time = 19s, .length = 2s, .lane = 4}});
  outline.sections = {{0s, 5s, 0}, {5s, 15s, 1}, {15s, 22s, 2}};
  outline.beats = {0s, 8s, 9s, 19s, 20s};
  Playthrough game(mode, outline, BotKind::perfect);
  game.world().open_view({}, {.pixel_aspect = 2});
  rb::Surface frame(*rb::frame_size(rb::Display::cpc));
  const Pen pen(frame, rb::Display::cpc);
  Hud hud({{"Space", "jump"}}, "Enter");
  std::set<const rb::Palette*> palettes;
  for (const SongTime time : {-1000ms, 50ms, 8500ms, 9100ms, 18500ms, 19500ms}) {
    game.advance_to(time);
    game.world().draw(frame, {time, game.judge(), pen});
    hud.draw(pen, game, "Title", time);
    const std::span<const rb::Color> allowed = game.world().palette()->colors();
    for (const rb::Color color : std::set(frame.view().row(0), frame.view().row(200))) {
      EXPECT_EQ(std::ranges::count(allowed, color), 1);
      EXPECT_EQ(std::ranges::count(rb::cpc_colors, color), 1);
    }
    palettes.insert(game.world().palette());
  }
  EXPECT_EQ(palettes.size(), 3U);
}

}  // namespace
}  // namespace game::hop
