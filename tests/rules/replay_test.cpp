#include <gtest/gtest.h>

#include "modes/ride/ride.hpp"
#include "rules/playthrough.hpp"
#include "support/outlines.hpp"

namespace game {
namespace {

Replay human_game() {
  Playthrough game(ride::mode, test::random_outline(5), BotKind::human);
  game.finish();
  return game.replay();
}

std::string refusal_of(const std::vector<std::uint8_t>& bytes) {
  try {
    decode_replay(bytes, "a.rbr");
  } catch (const rb::Error& error) {
    return error.what();
  }
  return "accepted";
}

TEST(Replay, AnyChangedByteOrCutIsNamedAsDamage) {
  const std::vector<std::uint8_t> whole = encode_replay(human_game());
  for (std::size_t i = 8; i < whole.size(); ++i) {
    std::vector<std::uint8_t> bytes = whole;
    bytes[i] ^= 0x10;
    ASSERT_EQ(refusal_of(bytes), "a.rbr: the replay is damaged");
    bytes.resize(i);
    ASSERT_EQ(refusal_of(bytes), "a.rbr: the replay is damaged");
  }
  EXPECT_EQ(refusal_of({'M', 'T', 'h', 'd'}), "a.rbr: this is not a Rasterbeat replay");
}

TEST(Replay, AnOutlineThatNoLevelCouldBeBuiltFromIsDamage) {
  Replay replay = human_game();
  replay.outline.chart.targets[0].lane = 5;
  EXPECT_EQ(refusal_of(encode_replay(replay)), "a.rbr: the replay is damaged");
  replay.outline.chart.targets.clear();
  EXPECT_EQ(refusal_of(encode_replay(replay)), "a.rbr: the replay is damaged");
}

TEST(Replay, ANewerFormatIsNamed) {
  std::vector<std::uint8_t> bytes{'R', 'B', 'R', 'E', 'P', 'L', 'A', 'Y', 4};
  const std::uint64_t checksum = rb::hash_bytes(bytes);
  for (int i = 0; i < 8; ++i) bytes.push_back(checksum >> 8 * i & 0xFF);
  EXPECT_EQ(refusal_of(bytes), "a.rbr: the replay is in format 2, which needs a newer Rasterbeat");
}

TEST(Replay, SaysInWhichSecondItPartsFromItsRecord) {
  Replay replay = human_game();
  const auto lost = std::ranges::find_if(
      replay.inputs, [](const rb::Input& input) { return input.time > 10s && input.value == 1; });
  ASSERT_NE(lost, replay.inputs.end());
  const SongTime time = lost->time;
  replay.inputs.erase(lost, replay.inputs.end());
  const SongTime difference = first_difference(ride::mode, replay).value_or(0s);
  EXPECT_TRUE(difference >= time && difference <= time + 1s);
}

TEST(Replay, AGameThatWasGivenUpVerifies) {
  Playthrough game(ride::mode, test::random_outline(5), BotKind::human);
  game.advance_to(7321ms);
  EXPECT_EQ(first_difference(ride::mode, game.replay()), std::nullopt);
}

// Players keep their replays, so this file is never made again.
TEST(Replay, FormatOneOpensWhole) {
  const std::vector<std::uint8_t> bytes = test::bytes_of(test::project_path("tests/rules/format-1.rbr"));
  const Replay replay = decode_replay(bytes, "format-1.rbr");
  EXPECT_EQ(replay.mode, "ride");
  EXPECT_TRUE(replay.cleared);
  EXPECT_EQ(replay.tally.hit() + replay.tally.missed, std::ssize(replay.outline.chart.targets));
  EXPECT_EQ(encode_replay(replay), bytes);
  EXPECT_EQ(first_difference(ride::mode, replay), std::nullopt);
}

}  // namespace
}  // namespace game
