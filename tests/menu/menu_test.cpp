#include <gmock/gmock.h>

#include <set>

#include "menu/play.hpp"
#include "menu/visit.hpp"
#include "modes/modes.hpp"
#include "rasterbeat/core/random.hpp"
#include "rasterbeat/io/file.hpp"
#include "support/allocations.hpp"
#include "support/outlines.hpp"

namespace game {
namespace {

namespace fs = std::filesystem;
using enum rb::Key;
using testing::EndsWith;
using testing::HasSubstr;
using testing::StartsWith;

fs::path bundled_mod() { return test::project_path("assets/songs/copper-run.mod"); }
Settings stored_settings() { return SettingsFile{all_modes()}.load(); }

// Ten gems in the first lane, half a second apart.
Level short_level() {
  std::vector<Target> targets(10);
  for (int gem = 0; gem < 10; ++gem) targets[gem] = {.time = 3s + gem * 500ms, .lane = 0};
  return {&mode_named("ride"), test::outline_of(targets), open_background_music(0)};
}

void strike_short_level(Visit& visit, rb::HostTime late) {
  for (int gem = 0; gem < 10; ++gem) visit.host.tap(d, visit.host.now + 3s + gem * 500ms + late);
  visit.wait(1s);
  visit.play_out();
}

TEST_F(Menus, OnlyTheFirstStartOffersCalibration) {
  fs::remove(settings_);
  {
    Visit first;
    EXPECT_EQ(first.caption(), "Welcome");
    first.press({enter});
    EXPECT_EQ(first.caption(), "Calibration: listen");
    first.press({escape});
    EXPECT_EQ(first.caption(), "Title");
  }
  EXPECT_EQ(Visit().caption(), "Title");
}

TEST_F(Menus, TheTitleHasMusicAndAWarmFrameAllocatesNothing) {
  Visit visit;
  visit.wait(2s);
  EXPECT_EQ(test::count_allocations([&] { visit.host.run_until(visit.host.now + 1s); }), 0);
  EXPECT_GT(std::ranges::max(visit.host.sound), 1000);
}

TEST_F(Menus, SearchNarrowsAsOneTypesAndEscapeClearsItFirst) {
  Visit visit;
  visit.press({enter});
  visit.type("HOUND");
  visit.type("é");
  EXPECT_EQ(visit.caption(), "Songs, 0 found");
  visit.press({backspace});
  EXPECT_THAT(visit.caption(), StartsWith("Songs, 1 found: Hare"));
  visit.press({escape});
  EXPECT_THAT(visit.caption(), StartsWith("Songs, 5 found: Hare"));
  visit.press({escape});
  EXPECT_EQ(visit.caption(), "Title");
}

TEST_F(Menus, AMidiGameWaitsForInstrumentsThatOnlyOpeningItFetches) {
  bool fetched = false, come = false;
  Visit visit({.has_instruments = [&](bool fetch) {
    fetched = fetched || fetch;
    return come;
  }});
  visit.press({enter});
  visit.type("ferry");
  visit.wait(1s);
  EXPECT_FALSE(fetched);
  visit.press({enter, enter});
  EXPECT_TRUE(fetched);
  EXPECT_THAT(visit.caption(), HasSubstr("Loading the instruments"));
  EXPECT_EQ(visit.app.lobby().steered, nullptr);
  come = true;
  visit.wait(100ms);
  EXPECT_THAT(visit.caption(), StartsWith("Playing: ride"));
  EXPECT_NE(visit.app.lobby().steered, nullptr);
}

TEST_F(Menus, AGamepadAloneGetsIntoAGameAndOut) {
  Visit visit;
  visit.press({pad_a, pad_a, pad_down, pad_left, pad_up, pad_a});
  EXPECT_THAT(visit.caption(), StartsWith("Playing: hop"));
  visit.press({pad_start, pad_b, pad_b, pad_b, pad_up, pad_a});
  EXPECT_EQ(visit.caption(), "ended");
  EXPECT_EQ(stored_settings().mode, "hop");
}

TEST_F(Menus, TheMouseChoosesARowAndGoesBack) {
  Visit visit;
  for (int row = 0; visit.caption() == "Title" && row < 240; row += 4) visit.click({160, row});
  EXPECT_THAT(visit.caption(), StartsWith("Songs"));
  visit.click({160, 150});  // A double click's second half.
  EXPECT_THAT(visit.caption(), StartsWith("Songs"));
  visit.press({mouse_right});
  EXPECT_EQ(visit.caption(), "Title");
}

TEST_F(Menus, ADroppedSongOpensItsSetupAndABadFileIsNamed) {
  Visit visit;
  visit.drop(bundled_mod());
  EXPECT_THAT(visit.caption(), EndsWith("ride, normal, best 0"));
  rb::write_file(home_.path / "notes.mid", rb::as_bytes("no song"));
  visit.drop(home_.path / "notes.mid");
  EXPECT_THAT(visit.caption(), HasSubstr("notes.mid"));
}

TEST_F(Menus, ASongIsFoundByBrowsing) {
  setenv("HOME", home_.path.c_str(), 1);
  std::vector<std::uint8_t> song = test::bytes_of(bundled_mod());
  std::ranges::copy(std::string_view("Mine\0", 5), song.begin());
  write_stored(home_.path / "music" / "a.mod", song);
  Visit visit;
  visit.press({enter, left, enter, down, down, enter, end, enter});
  visit.wait_for_scan();
  EXPECT_THAT(visit.caption(), StartsWith("Mine"));
}

TEST_F(Menus, ResultsKeepTheScoreAndOfferTheOffsetAndTheReplay) {
  Visit visit;
  const Level level = short_level();
  play(visit.app.lobby(), {.level = level});
  strike_short_level(visit, 30ms);
  EXPECT_EQ(visit.caption(), "CLEARED: ride, score 3000");
  visit.press({o, o, v, escape});
  EXPECT_NEAR(stored_settings().audio_offset_ms, 30, 1);
  const ScoreKey key{{level.song->hash}, "ride", level.outline.chart.difficulty};
  EXPECT_EQ(Library(data_folder()).best(key).value_or(Score{}).points, 3000);

  visit.drop(fs::directory_iterator(data_folder() / "replays")->path());
  visit.play_out();
  EXPECT_THAT(visit.caption(), StartsWith("CLEARED: ride, score 3000"));
}

TEST_F(Menus, TheBotSetsNoRecordAndResultsOfferAnotherInstrument) {
  Visit visit;
  const Level level = short_level();
  std::vector<std::size_t> targets;
  const auto on_end = [&](const Playthrough& game) {
    targets.push_back(game.outline().chart.targets.size());
  };
  play(visit.app.lobby(), {.level = level, .autoplay = true, .on_end = on_end});
  strike_short_level(visit, 0s);
  EXPECT_FALSE(visit.app.lobby().library.best({{level.song->hash}, "ride", level.outline.chart.difficulty}));
  visit.press({i, escape, q});
  const Chart second =
      make_chart(*level.song, level.outline.chart.difficulty, level.song->structure.prominence[1]);
  EXPECT_EQ(targets, (std::vector<std::size_t>{10, second.targets.size()}));
}

TEST_F(Menus, PracticeLoopsWithoutFailingOrRecordInEveryMode) {
  for (const Mode* mode : all_modes()) {
    Visit visit;
    Level level = highlight_of(song_level(*mode, open_background_music(0), Difficulty::expert));
    level.outline = excerpt(level.outline, 0s, level.outline.start() + 8s);
    ASSERT_GT(level.outline.chart.targets.size(), 10U);  // Enough misses to fail.
    play(visit.app.lobby(), {.level = level, .practice_speed = 150});
    for (int second = 0; second < 12; ++second) {
      visit.wait(1s);
      ASSERT_THAT(visit.caption(), StartsWith("Playing"));
    }
    visit.press({escape, q});
    EXPECT_FALSE(
        visit.app.lobby().library.best({{level.song->hash}, std::string(mode->name), Difficulty::expert}));
  }
}

TEST_F(Menus, ALockedMapDoesNotStart) {
  Visit visit;
  visit.press({down, enter, down, enter});
  EXPECT_EQ(visit.caption(), "Time trials");
  visit.press({up, enter});
  EXPECT_THAT(visit.caption(), StartsWith("Playing: bounce"));
}

TEST_F(Menus, TheWizardRefusesDuplicatesAndStoresTheRest) {
  Visit visit;
  visit.press({down, down, down, enter, down, enter, up, up, up, enter, w, w});
  EXPECT_EQ(visit.caption(), "W is already for jump. Press a key for duck.");
  visit.press({r});
  EXPECT_THAT(visit.caption(), StartsWith("R is needed by the game"));
  visit.press({s, enter});
  EXPECT_EQ(stored_settings().bindings["hop_keys"], (ChosenKeys{{"jump", w}, {"duck", s}, {"strike", x}}));
}

TEST_F(Menus, ASkippedActionWhoseKeyWasTakenHasNone) {
  Visit visit;
  visit.press({down, down, down, enter, down, enter, up, up, up, enter, x, enter, enter, f11});
  EXPECT_EQ(stored_settings().bindings["hop_keys"],
            (ChosenKeys{{"jump", x}, {"duck", down}, {"strike", none}}));
  EXPECT_TRUE(stored_settings().full_screen);
}

TEST_F(Menus, AHeldKeyRunsAValueDownAndItIsStoredOnRelease) {
  Visit visit;
  visit.press({down, down, down, enter, down, down});
  visit.send({.key = left});
  visit.wait(2s);
  visit.send({.kind = Visit::Kind::key_up, .key = left});
  EXPECT_EQ(stored_settings(), Settings{.music_volume = 0});
}

TEST_F(Menus, BrokenSettingsAreNamedAndLeftAlone) {
  constexpr std::string_view text = "\nvsync = maybe\n";
  write_stored(settings_, rb::as_bytes(text));
  Visit visit;
  EXPECT_THAT(visit.caption(), HasSubstr("line 2"));
  visit.press({down, down, down, enter, down, down, left});
  EXPECT_THAT(visit.caption(), HasSubstr("not saved"));
  EXPECT_EQ(rb::as_text(test::bytes_of(settings_)), text);
}

TEST_F(Menus, RandomKeysClicksAndSizesAlwaysLeaveAPicture) {
  constexpr std::array keys{up,     down, down, left,  right, enter,     enter,
                            escape, tab,  q,    pad_a, pad_b, page_down, backspace};
  rb::Random random(1);
  Visit visit({.can_quit = false, .pick_files = [] {}});
  std::set<std::string> captions;
  for (int step = 0; step < 1500; ++step) {
    if (step % 100 == 0) visit.resize({random.below(700), random.below(500)});
    if (step % 7 == 0) visit.click({random.below(320), random.below(240)});
    const rb::Key key = keys[random.below(keys.size())];
    visit.press({key});
    ASSERT_TRUE(visit.host.picture) << step;
    captions.insert(visit.caption().substr(0, 5));
  }
  EXPECT_GE(captions.size(), 6U);
}

}  // namespace
}  // namespace game
