#include <gtest/gtest.h>

#include <algorithm>

#include "modes/modes.hpp"
#include "rasterbeat/io/file.hpp"
#include "rasterbeat/io/wav.hpp"
#include "store/best_runs.hpp"
#include "store/settings.hpp"
#include "support/files.hpp"
#include "support/folder.hpp"

namespace game {
namespace {

namespace fs = std::filesystem;
using namespace rb::literals;

class Store : public testing::Test {
 protected:
  std::string refusal_of(std::string_view text) const {
    rb::write_file(path_, rb::as_bytes(text));
    try {
      file_.save({}, {.music_volume = 5});
    } catch (const rb::Error& error) {
      EXPECT_EQ(rb::as_text(test::bytes_of(path_)), text);
      return std::string(error.what()).substr(path_.string().size() + 2);
    }
    return "accepted";
  }

  test::ScratchFolder folder_;
  const fs::path path_ = folder_.path / "settings.toml";
  const SettingsFile file_{all_modes(), path_};
};

TEST_F(Store, SettingsComeBackAsTheyWereSaved) {
  EXPECT_EQ(file_.load(), Settings());
  Settings settings{-12, 34, 600, 1, 2, 3, 512, 144, true, "C:\\fonts\\\"Флуид\".sf2"};
  settings.display = "cpc";
  settings.mode = "hop";
  settings.bindings = {{"hop_keys", {{"jump", rb::Key::left_shift}}},
                       {"hop_buttons", {{"jump", rb::Key::pad_left_trigger}}}};
  file_.save({}, settings);
  EXPECT_EQ(file_.load(), settings);
}

TEST_F(Store, SavingKeepsCommentsAndWhatAnotherCopyChanged) {
  rb::write_file(path_, rb::as_bytes("\xEF\xBB\xBF"
                                     "soundfont = 'é' # mine\r\nvsync = false\r\nhit_volume = 7"));
  file_.save({}, {.hit_volume = 100, .frame_cap = 30, .soundfont = "a"});
  EXPECT_EQ(rb::as_text(test::bytes_of(path_)),
            "\xEF\xBB\xBF"
            "soundfont = \"a\" # mine\r\nvsync = false\r\nhit_volume = 100\nframe_cap = 30\n");
}

TEST_F(Store, AMistakeCostsOnlyItsOwnSetting) {
  rb::write_file(path_, rb::as_bytes("music_volume = 110\ndisplay = 'vga'\naudio_offset_ms = 80"));
  int mistakes = 0;
  EXPECT_EQ(file_.load([&](std::string_view) { ++mistakes; }), Settings{.audio_offset_ms = 80});
  EXPECT_EQ(mistakes, 2);
}

TEST_F(Store, SettingsSavedByNotepadAreRead) {
  rb::write_file(path_, rb::as_bytes("\xEF\xBB\xBFversion = 1\r\n# mine\r\naudio_offset_ms = 40.0"));
  EXPECT_EQ(file_.load(), Settings{.audio_offset_ms = 40});
}

TEST_F(Store, AMistakeIsNamedWithItsLineAndTheFileIsLeftAlone) {
  EXPECT_EQ(refusal_of("\nlook_ahead_ms = 5"),
            "line 2: look_ahead_ms must be a whole number from 600 to 3000");
  EXPECT_EQ(refusal_of("reduced_motion = 1"), "line 1: reduced_motion must be true or false");
  EXPECT_EQ(refusal_of("\n\nvolume = 1"), "line 3: there is no setting 'volume'");
  EXPECT_EQ(refusal_of("hop_keys = { jump = 'X', duck = 'x' }").substr(0, 24), "line 1: X is already for");
  EXPECT_EQ(refusal_of("version = 2"), "these settings are from a newer Rasterbeat");
  EXPECT_EQ(refusal_of("a = = 1").substr(0, 7), "line 1:");
}

TEST_F(Store, OnlyTheQuickestFinishOfAMapIsKept) {
  setenv("XDG_DATA_HOME", folder_.path.c_str(), 1);
  const Mode& mode = mode_named("bounce");
  const Outline outline{.map = mode.maps.read(test::project_path("assets") / mode.maps.bundled[0])};
  const auto best_after = [&](BotKind bot) {
    Playthrough game(mode, outline, bot);
    game.advance_to(10min);
    offer_best_run(game);
    return load_best_run(mode, outline.map).value_or(Replay{}).stopped;
  };
  EXPECT_EQ(best_after(BotKind::idle), 0s);
  const SongTime slow = best_after(BotKind::human);
  const SongTime quick = best_after(BotKind::perfect);
  EXPECT_LT(quick, slow);
  EXPECT_EQ(best_after(BotKind::human), quick);
}

TEST_F(Store, AnUncommittedFileLeavesTheOldOneAndNothingElse) {
  rb::write_file(path_, rb::as_bytes("old"));
  rb::PendingFile(path_).write(rb::as_bytes("new"));
  EXPECT_EQ(rb::as_text(test::bytes_of(path_)), "old");
  EXPECT_EQ(std::distance(fs::directory_iterator(folder_.path), {}), 1);
}

TEST_F(Store, AWavOfAnotherRateKeepsItsLengthAndItsTiming) {
  std::int64_t frame = 0;
  rb::write_wav(path_, 2s, 22'050, [&](std::span<std::int16_t> stereo) {
    for (std::size_t i = 0; i < stereo.size(); i += 2)
      stereo[i] = stereo[i + 1] = frame++ == 72'000 ? 30'000 : 0;
  });
  EXPECT_EQ(fs::file_size(path_), 44 + 4 * 44'100U);
  const std::vector<float> sound = rb::load_wav(path_).stereo;
  EXPECT_NEAR(sound.size() / 2.0, 96'000, 2);
  EXPECT_NEAR((std::ranges::max_element(sound) - sound.begin()) / 2.0, 72'000, 2);
}

}  // namespace
}  // namespace game
