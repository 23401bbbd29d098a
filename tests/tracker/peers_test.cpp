// Real songs, against libopenmpt and libxmp.
#include <gmock/gmock.h>
#include <libopenmpt/libopenmpt.h>
#include <xmp.h>

#include <complex>
#include <cstdio>

#include "modules.hpp"
#include "support/files.hpp"

namespace test {
namespace {

using namespace rb::literals;

struct RealSong {
  std::string name;
  File bytes;
  rb::Song song;
};

std::vector<RealSong> packaged_modules() {
  std::vector<RealSong> modules;
  for (const auto& path : packaged_songs()) {
    if (path.extension() == ".mid") continue;
    const File bytes = bytes_of(path);
    modules.push_back({path.filename(), bytes, rb::read_song(bytes, path.native())});
  }
  return modules;
}

class RealSongs : public testing::Test {
 protected:
  void SetUp() override {
    static const std::vector<RealSong> all = packaged_modules();
    if (all.empty()) GTEST_SKIP() << "RASTERBEAT_SONGS is not set";
    for (const RealSong& real : all) (real.song.format == "mod" ? mods : others).push_back(&real);
  }

  void expect_likeness(int seconds, std::size_t stride);

  std::vector<const RealSong*> mods, others;
};

auto open_with_openmpt(const File& bytes) {
  return std::unique_ptr<openmpt_module, void (*)(openmpt_module*)>(
      openmpt_module_create_from_memory2(bytes.data(), bytes.size(), openmpt_log_func_silent, nullptr,
                                         nullptr, nullptr, nullptr, nullptr, nullptr),
      openmpt_module_destroy);
}

std::vector<float> play_with_openmpt(const File& bytes, std::size_t frames) {
  const auto module = open_with_openmpt(bytes);
  openmpt_module_set_render_param(module.get(), OPENMPT_MODULE_RENDER_INTERPOLATIONFILTER_LENGTH, 2);
  openmpt_module_ctl_set_boolean(module.get(), "render.resampler.emulate_amiga", 0);
  std::vector<float> sound(frames);
  openmpt_module_read_float_mono(module.get(), rb::sample_rate, frames, sound.data());
  return sound;
}

std::vector<float> play_with_xmp(const File& bytes, std::size_t frames) {
  const std::unique_ptr<char, void (*)(char*)> context(xmp_create_context(), xmp_free_context);
  xmp_load_module_from_memory(context.get(), bytes.data(), std::ssize(bytes));
  xmp_start_player(context.get(), rb::sample_rate, XMP_FORMAT_MONO);
  xmp_set_player(context.get(), XMP_PLAYER_INTERP, XMP_INTERP_LINEAR);
  std::vector<std::int16_t> sound(frames);
  xmp_play_buffer(context.get(), sound.data(), static_cast<int>(2 * frames), 1);
  return {sound.begin(), sound.end()};
}

constexpr int window = 4096, bands = 68;
using Spectrum = std::vector<std::complex<float>>;

// Stockham's form, which needs no bit reversal. `turn` holds the window's roots of unity.
void fourier_transform(Spectrum& values, const Spectrum& turn) {
  Spectrum next = values;
  for (int stride = 1; stride < window; stride *= 2) {
    for (int first = 0; first < window / 2; first += stride) {
      const float cosine = turn[first].real(), sine = turn[first].imag();
      for (int i = 0; i < stride; ++i) {
        const auto &a = values[first + i], &b = values[first + i + window / 2];
        const float x = a.real() - b.real(), y = a.imag() - b.imag();
        next[2 * first + i] = {a.real() + b.real(), a.imag() + b.imag()};
        next[2 * first + i + stride] = {x * cosine - y * sine, x * sine + y * cosine};
      }
    }
    values.swap(next);
  }
}

// Hann frames that overlap by half, in semitone bands from 80 Hz; power to the 1/4, less each band's mean.
std::vector<double> spectrogram(const std::vector<float>& sound) {
  Spectrum turn(window), values(window);
  std::vector<int> band_of(window / 2, -1);
  for (int i = 0; i < window; ++i) turn[i] = std::polar(1.0, -2 * std::numbers::pi * i / window);
  for (int i = 1; i < window / 2; ++i)
    band_of[i] = std::floor(12 * std::log2(1.0 * i * rb::sample_rate / window / 80));
  std::vector<double> cells, sums(bands);
  for (std::size_t start = 0; start + window <= sound.size(); start += window / 2) {
    for (int i = 0; i < window; ++i) values[i] = sound[start + i] * (1 - turn[i].real());
    fourier_transform(values, turn);
    std::array<double, bands> power{};
    for (int i = 0; band_of[i] < bands; ++i) {
      if (band_of[i] >= 0) power[band_of[i]] += std::norm(values[i]);
    }
    for (int band = 0; band < bands; ++band) sums[band] += cells.emplace_back(std::pow(power[band], 0.25));
  }
  for (std::size_t i = 0; i < cells.size(); ++i) cells[i] -= sums[i % bands] * bands / cells.size();
  return cells;
}

double correlation(const std::vector<double>& a, const std::vector<double>& b) {
  const auto dot = [](const auto& x, const auto& y) {
    return std::inner_product(x.begin(), x.end(), y.begin(), 0.0);
  };
  return dot(a, b) / std::sqrt(dot(a, a) * dot(b, b));
}

void RealSongs::expect_likeness(int seconds, std::size_t stride) {
  std::vector<double> scores;
  for (std::size_t i = 0; i < mods.size(); i += stride) {
    const auto& [name, bytes, song] = *mods[i];
    const std::size_t frames = std::min<rb::SongTime>(seconds * 1s, song.length).count();
    const auto ours = spectrogram(mono(play(song, frames)));
    const double openmpt = correlation(ours, spectrogram(play_with_openmpt(bytes, frames)));
    const double xmp = correlation(ours, spectrogram(play_with_xmp(bytes, frames)));
    EXPECT_GE(scores.emplace_back(std::max(openmpt, xmp)), 0.90) << name;
    std::printf("%-36s libopenmpt %.4f  libxmp %.4f\n", name.c_str(), openmpt, xmp);
  }
  std::ranges::sort(scores);
  EXPECT_GE(scores[scores.size() / 2], 0.98);
  std::printf("median %.4f, worst %.4f\n", scores[scores.size() / 2], scores.front());
}

TEST_F(RealSongs, ModsSoundLikeThePeers) { expect_likeness(10, 3); }

// Run it with --gtest_also_run_disabled_tests.
TEST_F(RealSongs, DISABLED_AllModsSoundLikeThePeers) { expect_likeness(30, 1); }

TEST_F(RealSongs, ModsLastAsLongAsInLibopenmpt) {
  for (const RealSong* real : mods) {
    const double expected = openmpt_module_get_duration_seconds(open_with_openmpt(real->bytes).get());
    EXPECT_NEAR(rb::to_seconds(real->song.length), expected, 0.005) << real->name;
  }
}

TEST_F(RealSongs, OtherFormatsLastAboutAsLongAsInLibopenmpt) {
  for (const RealSong* real : others) {
    const auto module = open_with_openmpt(real->bytes);
    EXPECT_NEAR(rb::to_seconds(real->song.length), openmpt_module_get_duration_seconds(module.get()), 0.5)
        << real->name;
    const char* format = openmpt_module_get_metadata(module.get(), "type");
    EXPECT_EQ(real->song.format, format) << real->name;
    openmpt_free_string(format);
  }
}

TEST_F(RealSongs, AllHaveNotesBeatsAndSound) {
  mods.insert(mods.end(), others.begin(), others.end());
  for (const RealSong* real : mods) {
    SCOPED_TRACE(real->name);
    const rb::Song& song = real->song;
    ASSERT_GT(song.notes.size(), 20U);
    EXPECT_TRUE(song.warnings.empty());
    EXPECT_TRUE(std::ranges::is_sorted(starts(song)));
    EXPECT_TRUE(
        std::ranges::all_of(song.notes, [&](const rb::Note& note) { return note.end() <= song.length; }));
    EXPECT_TRUE(std::ranges::includes(song.beats, song.bars));
    EXPECT_GT(song.beats.size(), song.length / 2s);
    EXPECT_GT(std::ranges::max(play(song, rb::sample_rate, {.from = song.notes[10].start})), 0.001);
  }
}

TEST_F(RealSongs, OtherFormatsGiveTheSameNotesAndSoundEveryTime) {
  for (const RealSong* real : others) {
    const rb::Song again = rb::read_song(real->bytes, real->name);
    EXPECT_TRUE(
        std::ranges::equal(again.notes, real->song.notes, {}, &rb::Note::velocity, &rb::Note::velocity))
        << real->name;
    EXPECT_TRUE(play(again, 100'000) == play(real->song, 100'000)) << real->name;
  }
}

TEST_F(RealSongs, AChannelThatAnItSwitchesOffHasNoNotesOrSound) {
  constexpr int pan_table = 0x40, disabled = 0x80;
  const auto it =
      std::ranges::find_if(others, [](const RealSong* real) { return real->song.format == "it"; });
  File bytes = (*it)->bytes;
  for (int channel = 0; channel < 64; ++channel) bytes[pan_table + channel] |= disabled;
  const rb::Song song = rb::read_song(bytes, "a.it");
  EXPECT_TRUE(song.notes.empty());
  EXPECT_EQ(std::ranges::max(play(song, 100'000, {.from = 3s})), 0);
}

TEST_F(RealSongs, OneThatIsCutShortPlaysWhatItHasAndSaysSo) {
  others.insert(others.end(), mods.begin(), mods.end());
  for (std::size_t i = 0; i < others.size(); i += 3) {
    const auto& [name, bytes, whole] = *others[i];
    SCOPED_TRACE(name);
    const rb::Song song = rb::read_song(std::span(bytes).first(bytes.size() * 9 / 10), name);
    EXPECT_EQ(song.length, whole.length);
    ASSERT_EQ(song.warnings.size(), 1U);
    EXPECT_NE(song.warnings[0].find("cut short"), std::string::npos);
    const auto read_header = [file = name, start = std::span(bytes).first(400)] {
      rb::read_song(start, file);
    };
    EXPECT_THAT(read_header, testing::ThrowsMessage<rb::Error>(testing::HasSubstr("cut short")));
  }
}

}  // namespace
}  // namespace test
