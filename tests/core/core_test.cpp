#include <gmock/gmock.h>

#include <cmath>

#include "rasterbeat/core/hash.hpp"
#include "rasterbeat/core/text.hpp"
#include "rasterbeat/core/time.hpp"
#include "support/simd.hpp"

namespace rb {
namespace {

TEST(ByteReader, ReadsBothByteOrdersAndNamesWhereTheFileEnds) {
  const std::vector<std::uint8_t> bytes{1, 2, 3, 4, 5};
  ByteReader reader(bytes, "a.mid");
  EXPECT_EQ(reader.big_endian(2), 0x0102U);
  EXPECT_EQ(reader.little_endian(2), 0x0403U);
  EXPECT_THAT([&] { reader.take(2); },
              testing::ThrowsMessage<Error>(testing::StrEq("a.mid: the file is cut short (at byte 4)")));
}

TEST(Printable, KeepsLettersAndDisarmsTerminalEscapes) {
  EXPECT_EQ(printable("Ноќ é"), "Ноќ é");
  EXPECT_EQ(printable("a\x1b[2J\n\xC2\x9Bz"), "a [2J  z");
  EXPECT_EQ(printable("\xA9 1994"), "\uFFFD 1994");
  EXPECT_EQ(printable("caf\xE9"), "caf\uFFFD");
}

TEST(Random, IsSplitMix64) {
  // The first two outputs of the published generator for seed 1234567.
  Random random{1234567};
  EXPECT_EQ(random.next(), 6457827717110365317U >> 32);
  EXPECT_EQ(random.next(), 3203168211198807973U >> 32);
}

TEST(Random, NormalHasTheAskedSpread) {
  Random random{1};
  double squares = 0;
  for (int i = 0; i < 20'000; ++i) squares += std::pow(random.normal(1000), 2);
  EXPECT_NEAR(std::sqrt(squares / 20'000), 1000, 20);
}

TEST(Hasher, DependsOnValuesAndOrderButNotOnWordSize) {
  EXPECT_EQ(Hasher().add(std::int8_t{-3}, SongTime{7}).value(), Hasher().add(-3LL, 7U).value());
  EXPECT_NE(Hasher().add(1, 2).value(), Hasher().add(2, 1).value());
  EXPECT_EQ(hash_bytes({}), 0x2D06800538D394C2U);
}

TEST(Simd, ACapChoosesThatTarget) {
  const std::vector<std::string_view> all = simd_targets();
  std::vector<std::string_view> chosen;
  test::on_every_target([&] { chosen.push_back(simd_target()); });
  EXPECT_EQ(chosen, all);
  EXPECT_EQ(all.front(), "scalar");
  EXPECT_THROW(cap_simd("mmx"), Error);
}

}  // namespace
}  // namespace rb
