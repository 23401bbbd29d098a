#include <gtest/gtest.h>

#include "arena.hpp"
#include "modes/raid/raid.hpp"
#include "rules/playthrough.hpp"
#include "support/outlines.hpp"

namespace game::raid {
namespace {

Outline song_of(std::initializer_list<SongTime> times) {
  Outline outline = test::outline_of({});
  for (const SongTime time : times) outline.chart.targets.push_back({.time = time});
  return outline;
}

// Runs up to `time`, and turns to `off` from the enemy that is marked for `target`.
Enemy& take_aim(Arena& arena, SongTime time, int target, Fixed off = 0) {
  arena.run(time - arena.now);
  Enemy& enemy = arena.state.enemies[arena.state.mark_for(arena.level, target)->enemy];
  arena.player.heading = rb::polar(enemy.place - arena.player.place).angle + off;
  return enemy;
}

TEST(Target, IsHitInsideItsWindowsAndFifteenDegrees) {
  for (const auto& [late, off, grade] :
       {std::tuple{65ms, 14, Grade::perfect}, std::tuple{-115ms, -14, Grade::great},
        std::tuple{160ms, 0, Grade::good}, std::tuple{-180ms, 0, Grade::miss},
        std::tuple{0ms, 16, Grade::miss}}) {
    Arena arena(song_of({5s}));
    take_aim(arena, 5s + late, 0, rb::degrees(off));
    arena.tap(use_slot);
    arena.run(500ms);
    EXPECT_EQ(arena.judge.grade(0), grade) << late.count() << " ms, " << off << " degrees";
  }
}

TEST(Target, DoesDoubleDamageWhenHitAndLoosesABoltWhenMissed) {
  Arena arena(song_of({5s, 5500ms, 6s}));
  const Enemy& enemy = take_aim(arena, 5s, 0);
  arena.tap(use_slot);
  EXPECT_EQ(enemy.full_health - enemy.health, 80);
  arena.run(600ms);
  EXPECT_TRUE(arena.state.missiles.empty());
  arena.run(100ms);
  EXPECT_EQ(arena.state.missiles.size(), 1U);
}

TEST(Burst, IsHitWhileTheTriggerIsHeld) {
  Arena arena(song_of({5s, 5100ms, 5200ms, 5300ms, 5500ms, 6s}));
  take_aim(arena, 5090ms, 0);
  arena.send(use_slot);
  arena.run(300ms);
  arena.send(use_slot, 0);
  arena.run(1s);
  EXPECT_EQ(arena.judge.tally().great, 4);
  EXPECT_EQ(arena.judge.tally().missed, 2);
}

TEST(Mark, StandsInSightWhereverThePlayerGoes) {
  for (int seed = 0; seed < 8; ++seed) {
    Arena arena(test::random_outline(seed));
    rb::Random random{1};
    std::array<SongTime, 2> last_seen{arena.now, arena.now};
    while (arena.now < arena.outline.end()) {
      const auto control = static_cast<Control>(random.below(use_slot));
      if (random.percent(2)) arena.send(control, random.below(2));
      arena.run(rb::Steps{1});
      for (int index = 0; index < 2; ++index) {
        const Mark& mark = arena.state.marks[index];
        const Place place = arena.state.enemies[mark.enemy].place;
        if (mark.spell < 0 ||
            Space{arena.level, arena.state.fills}.in_sight(arena.player.place, place, Fill::door))
          last_seen[index] = arena.now;
        ASSERT_LE(arena.now - last_seen[index], 600ms) << "seed " << seed;
      }
    }
  }
}

TEST(Rooms, FollowTheSectionsAndAChorusKeepsItsStyle) {
  Outline outline = song_of({3s, 80s});
  outline.sections = {{0s, 20s, 0}, {20s, 40s, 1}, {40s, 60s, 2}, {60s, 82s, 1}};
  Arena arena(outline);
  const auto floor_of = [&](int room) { return arena.level.tiles[floors][arena.level.rooms[room].centre]; };
  ASSERT_EQ(arena.level.rooms.size(), 4U);
  EXPECT_EQ(floor_of(1), floor_of(3));
  EXPECT_NE(floor_of(1), floor_of(2));
  arena.run(19s);
  EXPECT_EQ(arena.state.doors[0], 0);
  arena.run(1100ms);
  EXPECT_EQ(arena.state.doors[0], door_steps);
  EXPECT_EQ(arena.state.doors[1], 0);

  // Whoever has stayed behind has company, and can still fetch the key and leave.
  arena.run(25s);
  EXPECT_TRUE(std::ranges::any_of(arena.state.enemies, &Enemy::alive));
  EXPECT_GT(arena.health(), 0);
  Bot bot;
  arena.run(outline.end() - arena.now, &bot);
  EXPECT_TRUE(arena.state.escaped);
}

TEST(Rooms, HoldTwoHoursOfShortSections) {
  Outline outline = song_of({3s, 2h});
  for (SongTime start{}; start < 2h; start += 4s)
    outline.sections.push_back({start, start + 4s, static_cast<int>(start / 4s)});
  const Level level = build_level(outline);
  EXPECT_GT(level.rooms.size(), 150U);
  EXPECT_LE(std::max(level.width, level.height), 256);
}

TEST(Exit, HasToBeReachedAndWaitsForALatePlayer) {
  const Outline outline = song_of({3s, 4s});
  for (const bool sets_out : {false, true}) {
    Playthrough game(mode, outline);
    game.advance_to(outline.end() + 1s);
    ASSERT_FALSE(game.over());
    Skill skill{false, outline.chart, 0};
    while (!game.over()) {
      std::vector<rb::Input> inputs;
      if (sets_out) game.world().run_bot(game.now() + rb::Steps{1}, skill, inputs);
      for (const rb::Input& input : inputs) game.feed(input);
      game.advance_to(game.now() + rb::Steps{1});
    }
    EXPECT_EQ(game.cleared(), sets_out);
    EXPECT_EQ(game.failed(), !sets_out);
    EXPECT_EQ(game.judge().tally().score, 0);
    EXPECT_LT(game.now(), 2min);
    EXPECT_EQ(first_difference(mode, game.replay()), std::nullopt);
  }
}

TEST(Exit, DoesNotHoldUpPractice) {
  Playthrough game(mode, song_of({3s, 4s}));
  game.forgive();
  game.finish();
  EXPECT_LT(game.now(), game.outline().end() + 10ms);
}

TEST(Blows, KillInASongButSpareWhoeverSkipsARest) {
  for (const bool fidgets : {false, true}) {
    Arena arena(song_of({3s, 10min}));
    arena.run(8s);
    const int health = arena.health();
    while (arena.now < 9min && arena.health() > 0) {
      if (fidgets) arena.send(aim, 0);
      arena.run(500ms);
    }
    EXPECT_EQ(arena.health(), fidgets ? 0 : health);
  }
}

TEST(Exit, IsReachedAsTheBundledSongEnds) {
  const rb::Song song = test::song_at(test::project_path("assets/songs/midnight-muster.mod"));
  Arena arena(test::outline_of(song, Difficulty::normal));
  Bot bot;
  arena.run(arena.outline.end() - 8s - arena.now, &bot);
  EXPECT_TRUE(arena.player.has_key(1));
  EXPECT_FALSE(arena.state.escaped);
  arena.run(8s, &bot);
  EXPECT_TRUE(arena.state.escaped);
}

}  // namespace
}  // namespace game::raid
