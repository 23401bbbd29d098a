#include "rasterbeat/music/music.hpp"

#include "app/headless.hpp"
#include "support/files.hpp"

namespace rb {
namespace {

using testing::ElementsAre;

std::vector<SongTime> starts(std::span<const Note> notes) {
  std::vector<SongTime> times;
  for (const Note& note : notes) times.push_back(note.start);
  return times;
}

std::vector<SongTime> starts_where(const Song& song, const std::function<bool(const Note&)>& wanted) {
  std::vector<SongTime> times;
  for (const Note& note : song.notes) {
    if (wanted(note)) times.push_back(note.start);
  }
  return times;
}

std::string seconds(SongTime time) { return std::to_string(to_seconds(time)); }

Song a_song() {
  return read_song(test::bytes_of(test::project_path("assets/songs/hare-and-hound.mod")), "a.mod");
}

TEST(Music, AnswersAsASearchOfEveryNoteDoes) {
  App app = headless({"--seconds", "6"});
  Music music(app);
  music.play(a_song(), {.from = -1s});
  std::vector<Note> started;
  int beats = 0;
  app.run([&] {
    const SongTime now = music.time();
    ASSERT_EQ(now, from_seconds(app.time() - 1));
    ASSERT_EQ(starts(music.playing()),
              starts_where(music.song(), [&](auto& it) { return it.start <= now && now < it.end(); }));
    if (now >= 0s) {
      ASSERT_EQ(starts(music.upcoming()),
                starts_where(music.song(), [&](auto& it) { return it.start > now && it.start <= now + 2s; }));
      beats += music.on_beat() ? 1 : 0;
    }
    // The whole number is the nearest, or before the first beat the one above.
    ASSERT_NEAR(music.beat() * beat_parts, beat_position(music.song(), now), now < 0s ? 1.5 : 0.501);
    started.insert(started.end(), music.started().begin(), music.started().end());
  });
  EXPECT_GT(started.size(), 20U);
  EXPECT_EQ(starts(started), starts_where(music.song(), [&](auto& it) { return it.start <= music.time(); }));
  EXPECT_EQ(beats,
            std::ranges::count_if(music.song().beats, [&](SongTime beat) { return beat <= music.time(); }));
}

TEST(Music, TimesAPressFromThePressAndNotTheFrame) {
  const Song song = a_song();
  for (const SongTime latency : {0ms, 40ms}) {
    App app = headless({"--seconds", "3", "--press", "Space@" + seconds(song.beats[2] + 7ms), "--press",
                        "Space@" + seconds(song.beats[4] - 31ms)});
    Music music(app);
    music.play(song, {.latency = latency});
    std::vector<SongTime> late, after_start;
    app.run([&] {
      if (const auto lateness = music.lateness(Key::space)) late.push_back(*lateness + latency);
      if (const auto lateness = music.lateness(Key::space, {})) after_start.push_back(*lateness + latency);
    });
    EXPECT_THAT(late, ElementsAre(7ms, -31ms));
    EXPECT_THAT(after_start, ElementsAre(song.beats[2] + 7ms, song.beats[4] - 31ms));
  }
}

TEST(Music, PausesSeeksAndRepeats) {
  App app = headless({"--seconds", "4"});
  Music music(app);
  music.play("", {.repeat = true});
  const SongTime length = music.song().length;
  std::vector<SongTime> times;
  app.run([&] {
    times.push_back(music.time());
    if (times.size() == 31) music.pause();
    if (times.size() == 61) music.pause(false);
    if (times.size() == 91) music.seek(length - 1s);
    if (music.paused() && times.size() > 31) {
      ASSERT_TRUE(music.started().empty() && !music.on_beat());
    }
  });
  EXPECT_THAT((std::vector{times[30], times[60], times[90], times[120], times[150], times[151], times[211]}),
              ElementsAre(500ms, 500ms, 1s, length - 500ms, length, 0s, 1s));
}

TEST(Music, PlaysOnAfterAFileThatIsNoSong) {
  App app = headless({"--seconds", "1"});
  Music music(app);
  EXPECT_TRUE(music.upcoming().empty() && music.over() && !music.on_beat());
  music.play();
  EXPECT_THAT([&] { music.play(test::project_path("README.md")); }, is_refused("README.md"));
  EXPECT_THAT([&] { music.play_wav("none.wav"); }, is_refused("none.wav"));
  EXPECT_THAT([&] { Music{app}; }, is_refused("one Music"));
  app.run([] {});
  EXPECT_EQ(music.song().title, "Copper Run");
  EXPECT_EQ(music.time(), SongTime(59s) / 60);
}

}  // namespace
}  // namespace rb
