// The Mixer between its two threads. These tests are also for ThreadSanitizer.
#include <fluidsynth.h>
#include <gtest/gtest.h>
#include <malloc.h>

#include <thread>

#include "midi/sine_font.hpp"
#include "mixer/locks.hpp"
#include "rasterbeat/audio/mixer.hpp"
#include "rasterbeat/core/random.hpp"
#include "support/allocations.hpp"
#include "support/files.hpp"
#include "tracker/modules.hpp"

namespace rb {
namespace {

using namespace test;

/// One for each player. The MIDI song has reverb and chorus, and the XM a tremolo of random shape.
std::vector<Song> songs_of_every_kind() {
  const Mod mod{{{0, 0, 428, 1, 0xE00}, {8, 1, 214, 1, 0xEF8}}};
  const File xm = xm_file({{0, 0, 49, 1, 0xE73}, {1, 0, 0, 0, 0x788}, {2, 0, 0, 0, 0x788}}, {sine()});
  return {
      song_of(smf({"00 B0 5B 7F, 00 5D 7F, 00 90 3C 64, 10 C0 01, 00 90 48 64, 10 E0 00 00, 60 80 3C 00"})),
      mod.song(), mod.song("a.tkm"), read_song(xm, "a.xm")};
}

/// Renders without a break, and counts what an audio thread must not do.
class AudioThread {
 public:
  explicit AudioThread(Mixer& mixer)
      : thread_([this, &mixer](const std::stop_token& stop) {
          const std::function<void()> render = [&] {
            std::array<std::int16_t, 2 * 333> block{};
            for (std::int64_t blocks = 0; !stop.stop_requested(); ++blocks) {
              mixer.render(block, HostTime(blocks));
              std::this_thread::yield();
            }
          };
          heap_calls_ = count_allocations([&] { locks_ = count_locks(render); });
        }) {}

  void finish() {
    thread_.request_stop();
    thread_.join();
    EXPECT_EQ(heap_calls_, 0);
    EXPECT_EQ(locks_, 0);
  }

 private:
  int heap_calls_ = -1, locks_ = -1;
  std::jthread thread_;
};

SongTime wait_for_position(Mixer& mixer) {
  while (!mixer.position()) std::this_thread::yield();
  return mixer.position()->song;
}

TEST(MixerThreads, TheCountersSeeInsideFluidSynth) {
  fluid_settings_t* settings = nullptr;
  EXPECT_GT(count_allocations([&] { settings = new_fluid_settings(); }), 0);
  EXPECT_GT(count_locks([&] { fluid_settings_setint(settings, "synth.polyphony", 8); }), 0);
  delete_fluid_settings(settings);
}

TEST(MixerThreads, NoCommandMakesTheAudioThreadLockOrAllocate) {
  const std::vector<Song> songs = songs_of_every_kind();
  const std::array fonts{sine_font_path(), scratch_file("other.sf2", sine_font())};
  const Sound effect{std::vector<float>(2 * 480, 0.1F)};
  Mixer mixer;
  AudioThread audio(mixer);
  Random random{1};
  for (int round = 0; round < 40; ++round) {
    mixer.play(songs[round % songs.size()],
               {.speed_percent = random.between(50, 150), .loop = true, .soundfont = fonts[round / 16 % 2]});
    while (wait_for_position(mixer) < 500ms) std::this_thread::yield();
    for (int command = 0; command < 20; ++command) {
      const SongTime time = random.between(-100, 9000) * 1ms;
      switch (random.below(8)) {
        case 0: mixer.seek(time); break;
        case 1: mixer.pause(); break;
        case 2: mixer.resume(); break;
        case 3: mixer.set_group_gain(0, random.uniform(0, 4), 5ms); break;
        case 4: mixer.play_effect(effect, 1, time); break;
        case 5: mixer.play_effect(effect); break;
        case 6: mixer.set_music_volume(random.uniform(0, 1)); break;
        default: mixer.set_effect_volume(random.uniform(0, 1));
      }
    }
    if (random.percent(30)) mixer.stop();
  }
  audio.finish();
}

TEST(MixerThreads, APreparedSoundFontSoundsAsALoadedOneAndABadOneIsRefusedByPlay) {
  const Song song = songs_of_every_kind().front();
  ASSERT_EQ(song.format, "midi");
  const auto prepare = [](Mixer& mixer, const std::string& font) {
    while (!mixer.prepare_soundfont(font)) std::this_thread::yield();
  };
  const auto sound_of = [&](Mixer& mixer) {
    std::vector<std::int16_t> samples(2 * sample_rate);
    mixer.play(song, {.soundfont = sine_font_path()});
    mixer.render(samples, {});
    return samples;
  };
  Mixer plain, prepared, diverted;
  const std::string bad = scratch_file("bad.sf2", "no SoundFont");
  prepare(prepared, bad);
  EXPECT_THROW(prepared.play(song, {.soundfont = bad}), Error);
  prepare(prepared, sine_font_path());
  diverted.prepare_soundfont(bad);
  const std::vector<std::int16_t> expected = sound_of(plain);
  EXPECT_GT(std::ranges::max(expected), 100);
  EXPECT_EQ(sound_of(prepared), expected);
  EXPECT_EQ(sound_of(diverted), expected);
}

TEST(MixerThreads, APositionIsNeverFromBeforeASeek) {
  const Song song = songs_of_every_kind().front();
  Mixer mixer;
  AudioThread audio(mixer);
  for (int round = 1; round <= 100; ++round) {
    if (round % 10 == 1) mixer.play(song, {.loop = true, .soundfont = sine_font_path()});
    mixer.seek(round * 10h);
    EXPECT_GE(wait_for_position(mixer), round * 10h);
  }
  audio.finish();
}

TEST(MixedSongs, OneAfterAnotherLeaveTheHeapAsItWas) {
  Mixer mixer;
  std::vector<std::int16_t> samples(2 * 512);
  const auto heap_after = [&](int rounds) {
    for (int round = 0; round < rounds; ++round) {
      for (const Song& song : songs_of_every_kind()) {
        mixer.play(song, {.soundfont = sine_font_path()});
        mixer.render(samples, {});
        mixer.seek(500ms);
        mixer.render(samples, {});
      }
    }
    const struct mallinfo2 heap = mallinfo2();
    return static_cast<double>(heap.uordblks + heap.hblkhd);
  };
  const double settled = heap_after(10);
  // The allocator's caches count as in use, and vary a little.
  EXPECT_NEAR(heap_after(50), settled, 32'768);
}

TEST(MixedSongs, NoneLocksOrAllocatesWhileItPlays) {
  std::vector<std::filesystem::path> files = packaged_songs();
  files.push_back(project_path("assets/songs/night-ferry.mid"));
  Mixer mixer;
  std::vector<std::int16_t> samples(2 * sample_rate);
  const std::function<void()> render = [&] { mixer.render(samples, {}); };
  for (const std::filesystem::path& file : files) {
    const Song song = read_song(bytes_of(file), file.string());
    mixer.play(song, {.from = song.length / 4});
    int locks = 0;
    const std::function<void()> render_and_count = [&] { locks = count_locks(render); };
    EXPECT_EQ(count_allocations(render_and_count), 0) << file;
    EXPECT_EQ(locks, 0) << file;
  }
}

}  // namespace
}  // namespace rb
