#include <gmock/gmock.h>

#include "library/samples.hpp"
#include "library/server.hpp"
#include "rasterbeat/io/archive.hpp"
#include "rasterbeat/io/download.hpp"

namespace rb {
namespace {

using test::error_of, test::gzip_of, test::zip_of, test::ZipMember;
using testing::ElementsAre, testing::HasSubstr;

constexpr std::size_t mib = std::size_t{1} << 20;

Archive archive_of(const std::string& bytes, const ArchiveLimits& limits = {}) {
  return {{bytes.begin(), bytes.end()}, "a.zip", limits};
}

// The bytes, or the error in their place.
std::string outcome(const std::function<std::vector<std::uint8_t>()>& action) {
  try {
    return std::string(as_text(action()));
  } catch (const Error& error) {
    return std::string("error: ") + error.what();
  }
}

std::string first_of(const std::string& bytes, const ArchiveLimits& limits = {}) {
  return outcome([&] {
    Archive archive = archive_of(bytes, limits);
    if (archive.members().empty()) throw Error("no members");
    return archive.read(0);
  });
}

std::string fetch(const std::string& url, const DownloadLimits& limits = {}) {
  return outcome([&] {
    Download download(url, limits);
    while (!download.advance(10ms)) continue;
    return download.take();
  });
}

std::string noise(std::size_t size) {
  Random random{size};
  std::string bytes(size, '\0');
  for (char& byte : bytes) byte = static_cast<char>('a' + random.below(26));
  return bytes;
}

TEST(Archive, MembersComeInAnyOrderUnderTheirOwnNames) {
  Archive zip = archive_of(zip_of({{.name = "folder/", .mode = 040755},
                                   {"folder/Песня.mid", noise(300'000), ZipMember::utf8_name},
                                   {.name = "link.mid", .bytes = "target", .mode = 0120777},
                                   {"empty", ""},
                                   {"caf\x82", "dos"}}));
  ASSERT_THAT(zip.members(), ElementsAre("folder/Песня.mid", "empty", "caf\x82"));
  const std::array<std::string, 3> contents{noise(300'000), "", "dos"};
  for (const int member : {2, 0, 0, 1, 2}) EXPECT_TRUE(as_text(zip.read(member)) == contents[member]);
}

TEST(Archive, AGzipFileMayBeSeveralAndPadded) {
  EXPECT_TRUE(first_of(gzip_of(noise(200'000)) + gzip_of("") + gzip_of("end") + std::string(9, '\0')) ==
              noise(200'000) + "end");
}

TEST(Archive, ABadMemberDoesNotSpoilTheRest) {
  Archive zip = archive_of(zip_of({{.name = "a", .bytes = "one", .claimed_crc = 1},
                                   {"b", noise(40), ZipMember::encrypted},
                                   {"c", gzip_of("inner")},
                                   {"d", "good"}}));
  EXPECT_THAT(error_of([&] { zip.read(0); }), HasSubstr("CRC"));
  EXPECT_EQ(error_of([&] { zip.read(1); }), "it is encrypted");
  EXPECT_THAT(error_of([&] { zip.read(2); }), HasSubstr("inside an archive"));
  EXPECT_EQ(as_text(zip.read(3)), "good");
}

TEST(Archive, AZipIsGivenUpOnlyIfManyMembersBreakItsReader) {
  std::vector<ZipMember> members(100, {.name = "a", .bytes = "wrong sum", .claimed_crc = 1});
  members.push_back({"b", "good"});
  const auto last_after_the_rest = [&](const std::string& bytes) {
    Archive zip = archive_of(bytes);
    for (std::size_t member = 0; member < 100; ++member) EXPECT_THROW(zip.read(member), Error);
    return outcome([&] { return zip.read(100); });
  };
  std::string bytes = zip_of(members);
  EXPECT_EQ(last_after_the_rest(bytes), "good");
  const std::string packed = test::deflated("wrong sum", -MAX_WBITS);
  for (std::size_t at = 0; (at = bytes.find(packed, at)) != std::string::npos;) bytes[at] = '\xFF';
  EXPECT_EQ(last_after_the_rest(bytes), "error: too much of the zip file is damaged");
}

TEST(Archive, DamageGivesAnErrorOrTheRightBytes) {
  const std::string song = noise(300);
  for (const std::string& whole : {gzip_of(song), zip_of({{"a.mid", song}})}) {
    for (std::size_t at = 0; at < whole.size(); ++at) {
      std::string flipped = whole;
      flipped[at] ^= 0x10;
      EXPECT_THAT(first_of(flipped), testing::AnyOf(song, testing::StartsWith("error: "))) << at;
      EXPECT_THAT(first_of(whole.substr(0, at)), testing::StartsWith("error: ")) << at;
    }
  }
}

TEST(Archive, BombsStopAtTheLimitsWhateverTheyClaim) {
  const ArchiveLimits limits{.members = 4, .member_bytes = mib, .total_bytes = 2 * mib};
  const std::string most(mib, '\0'), over = most + '\0';
  EXPECT_EQ(first_of(gzip_of(most), limits).size(), mib);
  EXPECT_EQ(first_of(zip_of({{"a", most}, {"b", most}, {"c", over}}), limits).size(), mib);
  EXPECT_EQ(first_of(gzip_of(over), limits), "error: it unpacks to more than the limit of 1 MiB");
  EXPECT_EQ(first_of(zip_of({{"a", over}}), limits), "error: it unpacks to more than the limit of 1 MiB");
  EXPECT_THAT(first_of(zip_of({{.name = "a", .bytes = over, .claimed_size = 9}}), limits),
              HasSubstr("damaged"));
  EXPECT_THAT(first_of(zip_of({{"a", most}, {"b", most}, {"c", "x"}}), limits), HasSubstr("limit of 2 MiB"));
  EXPECT_THAT(first_of(zip_of(std::vector(5, ZipMember{"a", "x"})), limits), HasSubstr("limit of 4 files"));
}

TEST(Download, FollowsRedirectsAndTakesNamesAsABrowserDoes) {
  test::Server server;
  server.serve(
      {{"/a", test::moved_to("/b")}, {"/b", test::found(noise(mib))}, {"/x%20y%21", test::found("z")}});
  EXPECT_TRUE(fetch(server.url("/a"), {.bytes = mib}) == noise(mib));
  EXPECT_EQ(fetch("HTTP://" + server.host + "/x y%21#part"), "z");
  EXPECT_EQ(url_file_name(server.url("/d/é x%20y+.mid?q=/z#f")), "é x y+.mid");
}

TEST(Download, NoOtherSchemeIsFollowed) {
  test::Server server;
  server.serve({{"/ftp", test::moved_to("ftp://" + server.host + "/a")},
                {"/file", test::moved_to("file://" __FILE__)}});
  EXPECT_THAT(fetch("ftp://" + server.host + "/a"), HasSubstr("only http and https"));
  EXPECT_THAT(fetch("file://" __FILE__), HasSubstr("only http and https"));
  EXPECT_THAT(fetch(server.url("/ftp")), HasSubstr("only http and https"));
  EXPECT_THAT(fetch(server.url("/file")), testing::StartsWith("error: "));
  EXPECT_EQ(server.connections, 2);
}

TEST(Download, EachFailureIsNamed) {
  test::Server server;
  server.serve({{"/circle", test::moved_to("/circle")},
                {"/nowhere", {"HTTP/1.0 300 Choose\r\n\r\npage"}},
                {"/short", {"HTTP/1.0 200 OK\r\nContent-Length: 10\r\n\r\n12345"}},
                {"/huge", {"HTTP/1.0 200 OK\r\nContent-Length: 9999999999\r\n\r\n", true}},
                {"/endless", {"HTTP/1.0 200 OK\r\n\r\n" + noise(mib + 1), true}},
                {"/mute", {"", true}}});
  EXPECT_THAT(fetch(server.url("/none")), HasSubstr("/none: the server answered with status 404"));
  EXPECT_THAT(fetch(server.url("/circle")), HasSubstr("redirects"));
  EXPECT_THAT(fetch(server.url("/nowhere")), HasSubstr("status 300"));
  EXPECT_THAT(fetch(server.url("/short")), HasSubstr("cut short"));
  EXPECT_THAT(fetch(server.url("/huge")), HasSubstr("limit of 64 MiB"));
  EXPECT_THAT(fetch(server.url("/endless"), {.bytes = mib}), HasSubstr("limit of 1 MiB"));
  EXPECT_THAT(fetch(server.url("/mute"), {.silence = 50ms}), HasSubstr("does not answer"));
  EXPECT_THAT(fetch(server.url("/mute"), {.duration = 50ms}), HasSubstr("takes too long"));
  EXPECT_THAT(fetch("http://"), HasSubstr("not a valid address"));
}

}  // namespace
}  // namespace rb
