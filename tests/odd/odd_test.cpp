#include <gtest/gtest.h>

#include "chart/checker.hpp"
#include "midi/smf.hpp"
#include "modes/modes.hpp"
#include "odd/odd_songs.hpp"
#include "shell/stage.hpp"
#include "support/files.hpp"

namespace test {
namespace {

using namespace game;

/// Has the perfect bot play it all, with frames drawn from the count-in to the results.
void expect_playable(const Mode& mode, const rb::Song& song, const Outline& outline) {
  SCOPED_TRACE(mode.name);
  constexpr int frames = 12;
  const StageOptions options{.size = {160, 120}};
  Playthrough game(mode, outline, BotKind::perfect);
  Frame frame(options);
  Stage stage(song, game, options);
  for (int i = 0; !game.over(); ++i) {
    game.advance_to(outline.start() + (outline.end() - outline.start()) * i / frames);
    stage.draw(frame.pen(), game.now());
    const rb::ConstSurfaceView pixels = frame.finish().pixels;
    const auto [darkest, lightest] = std::minmax_element(pixels.row(0), pixels.row(pixels.height));
    EXPECT_NE(*darkest, *lightest) << "frame " << i << " is blank";
  }
  EXPECT_TRUE(game.cleared());
  EXPECT_EQ(game.judge().tally().hit(), std::ssize(outline.chart.targets));
}

class OddSong : public testing::TestWithParam<int> {
 protected:
  static void SetUpTestSuite() { setenv("RASTERBEAT_ASSETS", project_path("assets").c_str(), 1); }
};

// --gtest_random_seed=N gives other songs.
TEST_P(OddSong, IsReadChartedAndClearedInEveryMode) {
  const OddKind& kind = odd_kinds()[GetParam()];
  for (int seed = 0; seed < kind.seeds; ++seed) {
    SCOPED_TRACE("seed " + std::to_string(seed));
    rb::Random random{rb::scramble(1000 * GTEST_FLAG_GET(random_seed) + seed) + GetParam()};
    const WrittenSong written = kind.write(random);
    const rb::Song song = song_of(written.file);
    ASSERT_EQ(song.notes.size(), written.notes);
    EXPECT_EQ(song.parts.size(), written.parts);
    EXPECT_NEAR(rb::to_seconds(song.notes.back().start), written.last_onset, 0.001);

    const Chart chart = make_chart(song, static_cast<Difficulty>(3 - seed % 4));
    EXPECT_EQ(check_chart(song, chart).faults, std::vector<std::string>());
    const Outline outline = make_outline(song, chart);
    for (const Mode* mode : all_modes()) expect_playable(*mode, song, outline);
  }
}

INSTANTIATE_TEST_SUITE_P(, OddSong, testing::Range(0, static_cast<int>(odd_kinds().size())),
                         [](const auto& kind) { return std::string(odd_kinds()[kind.param].name); });

}  // namespace
}  // namespace test
