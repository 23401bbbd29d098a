#include <gtest/gtest.h>

#include <algorithm>

#include "midi/sine_font.hpp"
#include "rasterbeat/audio/mixer.hpp"
#include "support/files.hpp"

namespace rb {
namespace {

/// Pieces from all through the song, end to end.
std::vector<std::int16_t> excerpts_of(Mixer& mixer, const std::filesystem::path& file, int count,
                                      SongTime each) {
  const Song song = read_song(test::bytes_of(file), file.string());
  mixer.play(song);
  const std::size_t size = 2 * each.count();
  std::vector<std::int16_t> samples(count * size);
  for (int excerpt = 0; excerpt < count; ++excerpt) {
    mixer.seek(song.notes.at(song.notes.size() * (2 * excerpt + 1) / (2 * count)).start);
    mixer.render(std::span(samples).subspan(excerpt * size, size), {});
  }
  return samples;
}

double loudness_by_ffmpeg(const std::vector<std::int16_t>& samples) {
  const std::string sound =
      test::scratch_file("loudness.raw", {reinterpret_cast<const char*>(samples.data()), 2 * samples.size()});
  const std::string log = test::scratch_file("loudness.log");
  const std::string command =
      "ffmpeg -nostdin -f s16le -ar 48000 -ac 2 -i '" + sound + "' -af ebur128 -f null - 2>'" + log + "'";
  EXPECT_EQ(std::system(command.c_str()), 0);
  const std::string text(as_text(test::bytes_of(log)));
  return std::stod(text.substr(text.rfind(" I:") + 3));
}

TEST(MixedSongs, OfEveryFormatAreAboutEquallyLoud) {
  std::vector<std::filesystem::path> files{test::project_path("assets/songs/night-ferry.mid"),
                                           test::project_path("assets/songs/copper-run.mod")};
  const std::vector<std::filesystem::path> packaged = test::packaged_songs();
  for (std::size_t index = 0; index < packaged.size(); index += 12) files.push_back(packaged[index]);
  Mixer mixer;
  for (const std::filesystem::path& file : files) {
    EXPECT_NEAR(loudness_by_ffmpeg(excerpts_of(mixer, file, 7, 2s)), -20, 3) << file;
  }
}

TEST(MixedSongs, ACrowdedOneIsNoLouder) {
  // Strings on eight channels, with a new chord of 96 notes every half second.
  std::string chord, release;
  for (int channel = 0; channel < 8; ++channel) {
    for (int key = 0; key < 12; ++key)
      chord += test::hex("00") + char(0x90 + channel) + char(36 + channel / 2 + 4 * key) + char(90);
    release += test::hex("00") + char(0xB0 + channel) + test::hex("7B 00");
  }
  std::string track;
  for (int channel = 0; channel < 8; ++channel)
    track += test::hex("00") + char(0xC0 + channel) + char(40 + channel);
  for (int i = 0; i < 40; ++i) track.append(chord).append(test::hex("30 FF 01 00")).append(release);
  Mixer mixer;
  const std::string file =
      test::scratch_file("crowd.mid", test::midi_header(0, 1) + test::track_chunk(track));
  EXPECT_NEAR(loudness_by_ffmpeg(excerpts_of(mixer, file, 1, 3s)), -20, 2);
}

TEST(MixedSongs, ARealDrumIsHeardWithinTwoMillisecondsOfItsTime) {
  // A snare drum every 2.01 s, at a tempo that is no multiple of the synthesiser's step.
  std::string track = "00 FF 51 03 07 A1 1D, 00 B9 5B 00,";
  for (int hit = 0; hit < 310; ++hit) track += "81 41 99 26 7F, 00 26 00,";
  const Song song = test::song_of(test::smf({track}));
  Mixer mixer;
  mixer.play(song);
  for (const int hit : {0, 1, 2, 300, 301, 309}) {
    const SongTime from = std::chrono::floor<std::chrono::seconds>(song.notes.at(hit).start - 1ms);
    mixer.seek(from);
    std::vector<std::int16_t> samples(2 * SongTime(1100ms).count());
    mixer.render(samples, {});
    const auto first = std::ranges::find_if(samples, [](int sample) { return std::abs(sample) > 300; });
    EXPECT_NEAR(to_seconds(from + SongTime((first - samples.begin()) / 2)), to_seconds(song.notes[hit].start),
                0.002);
  }
}

TEST(MixedSongs, AllThatArePackagedSoundAndNoneClips) {
  const std::vector<std::filesystem::path> packaged = test::packaged_songs();
  if (packaged.empty()) GTEST_SKIP();
  Mixer mixer;
  for (const std::filesystem::path& file : packaged) {
    const auto [lowest, highest] = std::ranges::minmax(excerpts_of(mixer, file, 1, 1s));
    EXPECT_GT(highest, 1000) << file;
    EXPECT_TRUE(lowest > -32000 && highest < 32000) << file;
  }
}

}  // namespace
}  // namespace rb
