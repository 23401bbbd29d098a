#include <sys/inotify.h>
#include <sys/stat.h>

#include <set>

#include "library/fixture.hpp"
#include "library/server.hpp"
#include "rasterbeat/core/hash.hpp"
#include "support/allocations.hpp"

namespace game {
namespace {

using test::midi_of;
using Songs = LibraryTest;

// The names of the files in `folder` that the system saw opened during `work`.
std::set<std::string> opened_during(const fs::path& folder, const std::function<void()>& work) {
  const int watch = inotify_init1(IN_NONBLOCK);
  EXPECT_GE(inotify_add_watch(watch, folder.c_str(), IN_OPEN), 0);
  work();
  alignas(inotify_event) std::array<char, 1 << 16> events{};
  const ssize_t size = read(watch, events.data(), events.size());
  std::set<std::string> names;
  for (ssize_t at = 0; at < size;) {
    const auto* event = reinterpret_cast<const inotify_event*>(&events[at]);
    if ((event->mask & IN_ISDIR) == 0) names.insert(event->name);
    at += static_cast<ssize_t>(sizeof(inotify_event) + event->len);
  }
  close(watch);
  return names;
}

TEST_F(Songs, TheBundledOnesAreListedWithoutAScanOrAFile) {
  setenv("RASTERBEAT_ASSETS", test::project_path("assets").c_str(), 1);
  restart();
  EXPECT_EQ(library_->open(card("night ferry").id).title, "Night Ferry");
  EXPECT_THAT(unreadable(), IsEmpty());
  EXPECT_FALSE(fs::exists(home_));
}

TEST_F(Songs, AFolderGivesItsSongsAndSaysWhatItCouldNotRead) {
  write_song("deep/er/a.MID", {"Alpha"});
  write(music_ / "untitled.mid.gz", test::gzip_of(midi_of({""})));
  write(music_ / "pack.zip", test::zip_of({{"in/c.mid", midi_of({"Gamma"})},
                                           {"readme.txt", "hello"},
                                           {"__MACOSX/in/._c.mid", "notes"},
                                           {"bad.mid", "ID3 tag"}}));
  write(music_ / "empty.mod", "");
  write_song("silent.mid", {.title = "Silent", .notes = 0});
  write(music_ / "cover.jpg", "picture");
  write_song(".trash/old.mid", {"Hidden"});
  fs::create_directory_symlink(music_, music_ / "deep/circle");
  mkfifo((music_ / "pipe.mid").c_str(), 0600);

  const Library::News news = add(music_);
  EXPECT_EQ(news.added.size(), 3U);
  EXPECT_THAT(news.notices, IsEmpty());
  for (int start = 0; start < 2; ++start, restart()) {
    EXPECT_THAT(titles(), ElementsAre("Alpha", "Gamma", "untitled.mid"));
    EXPECT_THAT(
        unreadable(),
        ElementsAre("empty.mod: the file is empty", HasSubstr("pack.zip/bad.mid: an MP3"),
                    "pipe.mid: it is not a plain file", HasSubstr("silent.mid: this song has no notes")));
    EXPECT_EQ(card("gamma").place, music_ / "pack.zip/in/c.mid");
    EXPECT_EQ(library_->open(card("gamma").id).hash, rb::hash_bytes(rb::as_bytes(midi_of({"Gamma"}))));
    EXPECT_THAT(library_->places(), ElementsAre(music_.string()));
  }
}

TEST_F(Songs, WhatGivesNoSongIsExplainedAndNotRemembered) {
  EXPECT_THAT(add(music_ / "none.mid").notices, ElementsAre(HasSubstr("none.mid: No such file")));
  EXPECT_THAT(add(write(music_ / "a.mp3", "ID3 tag")).notices, ElementsAre(HasSubstr("a.mp3: an MP3")));
  EXPECT_THAT(add(write(music_ / "a.zip", test::zip_of({}))).notices,
              ElementsAre(HasSubstr("holds no MIDI")));
  EXPECT_THAT(library_->places(), IsEmpty());
  rescan();
  EXPECT_THAT(unreadable(), IsEmpty());
}

TEST_F(Songs, ARescanOpensOnlyWhatChanged) {
  for (const std::string name : {"kept", "edited", "removed"}) write_song(name + ".mid", {name});
  write(music_ / "bad.mid", "no song");
  add(music_);
  restart();
  EXPECT_THAT(opened_during(music_, [&] { EXPECT_FALSE(rescan().songs_changed); }), IsEmpty());

  write_song("edited.mid", {"edited again"});
  write_song("new.mid", {"new"});
  fs::remove(music_ / "removed.mid");
  EXPECT_THAT(opened_during(music_, [&] { rescan(); }), ElementsAre("edited.mid", "new.mid"));
  restart();
  EXPECT_THAT(titles(), ElementsAre("edited again", "kept", "new"));
}

TEST_F(Songs, AMovedOrPackedSongIsOneSongAndKeepsItsScores) {
  const ScoreKey key{add(write_song("a.mid", {"Alpha"})).added.at(0), "ride"};
  library_->offer(key, game_of(100));
  library_->set_favourite(key.song, true);
  fs::create_directory(music_ / "new");
  fs::rename(music_ / "a.mid", music_ / "new/b.mid");
  write(music_ / "new/c.zip", test::zip_of({{"c.mid", midi_of({"Other"})}, {"c.mid", midi_of({"Alpha"})}}));
  EXPECT_THAT(add(music_ / "new").added, Contains(key.song));
  restart();
  EXPECT_THAT(titles(), ElementsAre("Alpha", "Other"));
  EXPECT_TRUE(card("b.mid").favourite);
  EXPECT_EQ(card("alpha").best_rank, 'S');

  write_song("new/b.mid", {"Changed"});
  EXPECT_EQ(library_->open(key.song).title, "Alpha");
  fs::remove_all(music_ / "new");
  EXPECT_THAT(test::error_of([&] { library_->open(key.song); }), HasSubstr("No such file"));
}

TEST_F(Songs, TheSameBytesInTwoDialectsAreTwoSongs) {
  const std::string module = text_of(test::project_path("assets/songs/copper-run.mod"));
  const SongId plain = add(write(music_ / "a.mod", module)).added.at(0);
  const SongId other = add(write(music_ / "a.tkm.gz", test::gzip_of(module))).added.at(0);
  EXPECT_EQ(library_->open(plain).dialect, rb::Dialect::protracker);
  EXPECT_EQ(library_->open(other).dialect, rb::Dialect::hss);
  library_->offer({plain, "ride"}, game_of(1));
  restart();
  EXPECT_EQ(titles().size(), 2U);
  EXPECT_EQ(points({other, "ride"}), -1);
}

TEST_F(Songs, ForgettingAPlaceKeepsFilesScoresAndWhatOtherPlacesHold) {
  const ScoreKey key{add(write_song("a.mid", {"Alpha"})).added.at(0), "ride"};
  write_song("b.mid", {"Beta"});
  add(music_);
  library_->offer(key, game_of(5));
  library_->forget(0);
  settle();
  restart();
  EXPECT_THAT(titles(), ElementsAre("Alpha"));
  library_->forget(0);
  settle();
  EXPECT_THAT(titles(), IsEmpty());
  EXPECT_EQ(points(key), 5);
  EXPECT_TRUE(fs::exists(music_ / "a.mid"));
}

TEST_F(Songs, SearchIgnoresCaseAccentsAndTheOrderOfWords) {
  for (int i = 0; const char* title : {"Étude Noire", "zebra", "Straße", "КАЛИНКА", "100% e_"})
    write_song("file" + std::to_string(i++) + ".mid", {title});
  add(music_);
  EXPECT_THAT(titles(), ElementsAre("100% e_", "Étude Noire", "Straße", "zebra", "КАЛИНКА"));
  EXPECT_THAT(titles(" noi  ETUD"), ElementsAre("Étude Noire"));
  EXPECT_THAT(titles("ZÉB"), ElementsAre("zebra"));
  EXPECT_THAT(titles("strasse"), ElementsAre("Straße"));
  EXPECT_THAT(titles("калин"), ElementsAre("КАЛИНКА"));
  EXPECT_THAT(titles("file1"), ElementsAre("zebra"));
  EXPECT_THAT(titles("%"), ElementsAre("100% e_"));
  EXPECT_THAT(titles("music"), IsEmpty());
  EXPECT_THAT(titles("\xFF"), IsEmpty());
}

TEST_F(Songs, EachOrderPutsTheRightSongFirst) {
  add(write_song("a.mid", {.title = "Frantic", .notes = 800, .ticks = 12}));
  add(write_song("b.mid", {.title = "Slow", .notes = 40, .ticks = 96}));
  add(write_song("c.mid", {.title = "Brisk", .notes = 200, .ticks = 24}));
  library_->set_favourite(card("slow").id, true);
  restart();
  EXPECT_THAT(titles("", SongOrder::length), ElementsAre("Slow", "Brisk", "Frantic"));
  EXPECT_THAT(titles("", SongOrder::rating), ElementsAre("Slow", "Brisk", "Frantic"));
  EXPECT_THAT(titles("", SongOrder::newest), ElementsAre("Brisk", "Slow", "Frantic"));
  EXPECT_THAT(titles("", SongOrder::favourites), ElementsAre("Slow", "Brisk", "Frantic"));
  EXPECT_EQ(card("slow").length, 40s);
  EXPECT_EQ(card("slow").rating, 1);
  EXPECT_GE(card("frantic").rating, 7);
}

TEST_F(Songs, TheShapeFollowsLoudnessAndPitch) {
  // A second each: low and soft, a rest, then twice high and loud.
  add(write(music_ / "a.mid",
            test::smf({"00 90 3C 20, 60 80 3C 00, 60 90 48 7F, 60 80 48 00, 00 90 48 7F, 60 80 48 00"})));
  restart();
  const auto& shape = card("").shape;
  EXPECT_NEAR(shape[8].energy, 64, 3);
  EXPECT_EQ(shape[8].pitch, 1);
  EXPECT_EQ(shape[24].energy + shape[24].pitch, 0);
  EXPECT_EQ(shape[56].energy, 255);
  EXPECT_EQ(shape[56].pitch, 255);
}

TEST_F(Songs, TitlesAndNamesStayText) {
  const std::string title = "x'); DROP TABLE files; --";
  write_song("\x1B[2J\xFF'.mid", {title});
  write(music_ / "\x1B]0;bad\a.mid", "");
  add(music_);
  restart();
  EXPECT_EQ(library_->open(card("drop").id).title, title);
  EXPECT_THAT(titles(), ElementsAre(title));
  EXPECT_EQ(card("drop").place, music_ / " [2J\uFFFD'.mid");
  EXPECT_THAT(unreadable(), ElementsAre(" ]0;bad .mid: the file is empty"));
}

TEST_F(Songs, NothingIsWrittenByANameFromAZipOrAServer) {
  const std::string zip = test::zip_of(
      {{"../../out.mid", midi_of({"Up"})}, {(root_ / "absolute.mid").string(), midi_of({"Absolute"})}});
  test::Server server;
  server.serve({{"/..%2Fpack.zip", test::found(zip)},
                {"/Caf%C3%A9.mid?x=1", test::found(midi_of({""}))},
                {"/page", test::found("<html>")}});
  EXPECT_EQ(add(server.url("/..%2Fpack.zip")).added.size(), 2U);
  EXPECT_EQ(add(" " + server.url("/Caf%C3%A9.mid?x=1\n")).added.size(), 1U);
  EXPECT_THAT(add(server.url("/page")).notices, ElementsAre(HasSubstr("/page: not a MIDI file")));
  restart();
  rescan();
  EXPECT_THAT(titles(), ElementsAre("Absolute", "Café.mid", "Up"));
  EXPECT_EQ(library_->open(card("up").id).title, "Up");
  EXPECT_EQ(server.connections, 3);

  Texts files;
  for (const auto& entry : fs::recursive_directory_iterator(root_)) {
    if (entry.is_regular_file()) files.push_back(entry.path().lexically_relative(root_));
  }
  const auto download = testing::MatchesRegex("home/downloads/[0-9a-f]{16}");
  EXPECT_THAT(files, testing::UnorderedElementsAre("home/songs.sqlite", download, download));
  library_->forget(0);
  settle();
  EXPECT_EQ(std::distance(fs::directory_iterator(home_ / "downloads"), {}), 1);
}

TEST_F(Songs, AStalledDownloadShowsProgressHoldsNothingUpAndCanBeCancelled) {
  test::Server server;
  server.serve({{"/a.mid", {"HTTP/1.0 200 OK\r\nContent-Length: 900\r\n\r\n12345", true}}});
  library_->add(server.url("/a.mid"));
  while (library_->progress().busy && library_->progress().done < 5) library_->poll();
  EXPECT_EQ(library_->progress().total, 900);
  library_->add(write_song("b.mid", {"Beta"}));
  while (library_->progress().busy && library_->poll().added.empty()) std::this_thread::yield();
  EXPECT_THAT(titles(), ElementsAre("Beta"));
  EXPECT_TRUE(library_->progress().busy);
  library_->cancel();
  EXPECT_THAT(settle().notices, IsEmpty());
}

TEST_F(Songs, TheListStaysInUseWhileScansOverlapAndAreCutOff) {
  constexpr int count = 300;
  for (int i = 0; i < count; ++i) write_song(std::to_string(i) + ".mid", {.title = "Song", .seed = i});
  library_->add(music_);
  library_->rescan();
  while (library_->progress().busy && library_->songs().empty()) library_->poll();
  restart();
  library_->rescan();
  library_->add(music_ / "7.mid");
  library_->rescan();
  for (int turn = 1; library_->progress().busy; ++turn) {
    library_->poll();
    EXPECT_LE(library_->progress().done, count);
    if (library_->songs().empty()) continue;  // The first scan may have been cut off before it stored a song.
    const SongId song = card("song").id;
    EXPECT_EQ(library_->open(song).hash, song.hash);
    library_->set_favourite(song, turn % 2 == 0);
    EXPECT_TRUE(library_->offer({song, "ride"}, game_of(turn)));
  }
  restart();
  EXPECT_EQ(std::ssize(titles()), count);
  EXPECT_EQ(test::count_allocations([&] { library_->poll(); }), 0);
}

}  // namespace
}  // namespace game
