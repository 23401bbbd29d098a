#include <gtest/gtest.h>

#include <algorithm>

#include "midi/smf.hpp"
#include "rasterbeat/core/random.hpp"

namespace rb {
namespace {

using namespace test;
using Times = std::vector<SongTime>;

const std::string two_notes = "00 90 3C 64, 30 80 3C 00, 00 90 3E 64, 30 80 3E 00";
const std::string two_notes_read = "60@0+500 62@500+500";

/// Each note as key@start+length, in milliseconds.
std::string notes_of(const std::string& file, const SongOptions& options = {}) {
  std::string text;
  for (const Note& note : song_of(file, options).notes) {
    text += (text.empty() ? "" : " ") + std::to_string(note.key) + "@" + std::to_string(note.start / 1ms) +
            "+" + std::to_string(note.length / 1ms);
  }
  return text;
}

/// For each note, d for a drum or m for a melodic sound.
std::string drums_of(const std::string& track) {
  const Song song = song_of(smf({track}));
  std::string text;
  for (const Note& note : song.notes) text += song.parts[note.part].role == Role::drums ? 'd' : 'm';
  return text;
}

std::string refusal(const std::string& file) {
  return error_of([&] { song_of(file); });
}

TEST(MidiFile, IsFoundInARiffWrapperBehindAnOddChunk) {
  const std::string file = smf({two_notes});
  const std::string chunks =
      "DISP" + little_endian(3, 4) + "abc_" + "data" + little_endian(file.size(), 4) + file;
  EXPECT_EQ(notes_of("RIFF" + little_endian(chunks.size() + 4, 4) + "RMID" + chunks), two_notes_read);
}

TEST(MidiFile, CarriesRunningStatusAcrossMetaAndSystemEvents) {
  EXPECT_EQ(notes_of(smf({"00 90 3C 64, 00 FF 01 01 41, 30 3C 00, 00 F0 01 F7, 00 3E 64, 30 3E 00"})),
            two_notes_read);
}

TEST(MidiFile, NeedsNoEndOfTrack) {
  const std::string events = hex(two_notes);
  const std::string file = midi_header(0, 1) + "MTrk" + big_endian(events.size(), 4) + events;
  EXPECT_EQ(notes_of(file), two_notes_read);
  EXPECT_TRUE(song_of(file).warnings.empty());
}

TEST(MidiFile, CutAnywherePlaysWhatItHasOrIsRefusedBeforeItsFirstNote) {
  const std::string file = smf({"00 FF 51 03 07 A1 20", two_notes});
  const std::size_t first_note_ends = file.find(hex("90 3C 64")) + 3;
  for (std::size_t size = 4; size < first_note_ends; ++size) {
    EXPECT_TRUE(refusal(file.substr(0, size)).starts_with("songs/a.mid: the file is cut short")) << size;
  }
  for (std::size_t size = first_note_ends; size < file.size(); ++size) {
    const Song song = song_of(file.substr(0, size));
    EXPECT_EQ(song.notes.size(), size < first_note_ends + 8 ? 1U : 2U);
    EXPECT_EQ(song.warnings, std::vector<std::string>{"the file is cut short; what it has is played"});
  }
}

TEST(MidiFile, SurvivesAWrongTrackLength) {
  for (const int error : {-9, -1, 1, 3, 11, 100}) {
    std::string file = smf({"00 90 3C 64, 30 80 3C 00", "30 90 3E 64, 30 80 3E 00"});
    file[21] += error;
    EXPECT_EQ(notes_of(file), two_notes_read) << error;
    EXPECT_TRUE(song_of(file).warnings.empty());
  }
}

TEST(MidiFile, ReadsTheTracksThatExistWhateverTheHeaderSays) {
  const std::string vendor = "XFIH" + big_endian(3, 4) + "abc";
  const std::string chunks = vendor + track_chunk(hex(two_notes)) + vendor + "\r\n";
  for (const int count : {0, 1, 5}) EXPECT_EQ(notes_of(midi_header(1, count) + chunks), two_notes_read);
}

TEST(MidiFile, ClampsDataBytesAndSkipsSystemExclusiveByLength) {
  const Song song = song_of(smf({"00 B0 07 FF, 00 F0 03 FF 90 F7, 00 90 3C C8, 30 3C 00"}));
  ASSERT_EQ(song.notes.size(), 1U);
  EXPECT_EQ(song.notes[0].velocity, 127);
  EXPECT_EQ(song.notes[0].loudness, 127);
}

TEST(MidiFile, IgnoresNonsenseInMetaEvents) {
  const std::string odd =
      "00 FF 58 04 04 21 18 08, 00 FF 58 02 00 02, 00 FF 59 02 00 FF, 00 FF 51 03 00 00 00,"
      "00 FF 51 01 07, 00 FF 21 00, 00 FF 58 02 01 02,";
  EXPECT_EQ(notes_of(smf({odd + two_notes})), two_notes_read);
  EXPECT_EQ(song_of(smf({odd + two_notes})).bars, (Times{0ms, 500ms}));
}

TEST(MidiFile, TitlesArePrintableAndFallBackOnTheFilesName) {
  EXPECT_EQ(song_of(smf({"00 FF 03 06 20 41 A9 1B 42 20", two_notes})).title, "A\uFFFD B");
  EXPECT_EQ(song_of(smf({"00 FF 03 03 C3 A9 41," + two_notes})).title, "éA");
  EXPECT_EQ(song_of(smf({two_notes})).title, "a.mid");
  EXPECT_EQ(song_of(smf({"00 FF 03 07 54 72 61 63 6B 20 31", two_notes})).title, "a.mid");  // "Track 1"
}

TEST(MidiFile, AnyDamageGivesASoundSongOrAnError) {
  const std::string whole =
      smf({gs_reset + xg_reset + "00 FF 51 03 07 A1 20, 00 FF 58 02 06 03, 00 FF 21 01 01",
           "00 B0 65 00, 00 64 00, 00 06 0C, 00 C0 05," + two_notes, two_notes});
  Random random;
  for (int trial = 0; trial < 3000; ++trial) {
    std::string file = whole;
    for (int i = 0; i < 3; ++i) file[random.between(8, file.size() - 1)] = static_cast<char>(random.next());
    error_of([&] {
      const Song song = song_of(file);
      EXPECT_TRUE(std::ranges::is_sorted(song.notes, {}, &Note::start));
      EXPECT_TRUE(std::ranges::includes(song.beats, song.bars));
      for (const Note& note : song.notes)
        EXPECT_TRUE(note.end() <= song.length && note.part < song.parts.size());
    });
  }
}

TEST(MidiTime, SmpteDivisionIgnoresTempo) {
  EXPECT_EQ(notes_of(smf({"00 FF 51 03 0F 42 40, 64 90 3C 64, 32 3C 00"}, 0, 0xE728)), "60@100+50");
  // 3,000 ticks of 100 a frame, at 29.97 frames a second.
  EXPECT_EQ(notes_of(smf({"97 38 90 3C 64"}, 0, 0xE364)), "60@1001+0");
}

TEST(MidiTime, OneTempoMapComesFromAllTracks) {
  const std::string file =
      smf({"60 FF 51 03 03 D0 90", two_notes + "00 90 40 64, 30 40 00", "30 FF 51 03 0F 42 40"});
  EXPECT_EQ(notes_of(file), "60@0+500 62@500+1000 64@1500+250");
  EXPECT_EQ(song_of(file).beats, (Times{0ms, 500ms, 1500ms}));
}

TEST(MidiTime, FormatTwoPlaysItsTracksInTurn) {
  EXPECT_EQ(notes_of(smf({"00 90 3C 64, 30 3C 00", "00 90 3E 64, 30 3E 00"}, 2)), two_notes_read);
}

TEST(MidiTime, BarsFollowTheTimeSignatures) {
  // A bar of 3/4, then two of 6/8.
  const Song song = song_of(smf({"00 FF 58 02 03 02, 81 10 FF 58 02 06 03", "00 90 3C 64, 83 30 3C 00"}));
  EXPECT_EQ(song.beats, (Times{0ms, 500ms, 1000ms, 1500ms, 2250ms, 3000ms, 3750ms}));
  EXPECT_EQ(song.bars, (Times{0ms, 1500ms, 3000ms}));
}

TEST(MidiTime, AnAbsurdTempoDoesNotFloodTheBeats) {
  const Song song = song_of(smf({"00 FF 51 03 00 00 01, 00 90 3C 64, FF FF FF 7F 3C 00"}, 0, 1));
  EXPECT_EQ(song.length / 1s, 268);
  EXPECT_LE(song.beats.size(), 20U * 269);
}

TEST(MidiTime, DeadAirAtTheEndIsNoPartOfTheSong) {
  const Song song = song_of(smf({"00 C0 05, 8F 00 90 3C 64, 30 3C 00, FF FF FF 7F 80 3C 00"}));
  EXPECT_EQ(song.notes.at(0).start, 20s);
  EXPECT_EQ(song.parts.at(0).program, 5);
  EXPECT_EQ(song.length, 22500ms);
}

TEST(MidiNotes, OverlapsPairFirstInFirstOut) {
  EXPECT_EQ(notes_of(smf({"00 90 3C 64, 30 3C 64, 30 3C 00, 60 80 3C 40"})), "60@0+1000 60@500+1500");
  EXPECT_EQ(notes_of(smf({"00 80 3C 00, 00 99 24 64, 00 24 00, 30 24 00"})), "36@0+0");
}

TEST(MidiNotes, AMissingNoteOffDoesNotLengthenEveryLaterNote) {
  EXPECT_EQ(notes_of(smf({"00 90 3C 64, 30 3C 64, 30 3C 00, 60 3C 64, 30 3C 00"})),
            "60@0+1000 60@500+500 60@2000+500");
}

TEST(MidiNotes, UnreleasedOnesEndWithAllNotesOffOrWithTheSong) {
  EXPECT_EQ(notes_of(smf({"00 B0 40 7F, 00 90 3C 64, 00 91 3E 64, 30 B1 7B 00, 30 FF 01 00"})),
            "60@0+1000 62@0+500");
}

TEST(MidiParts, ComeFromChannelAndProgramNotFromTracks) {
  const Song song =
      song_of(smf({"00 91 30 64, 00 90 3C 64, 30 C0 49, 00 90 3E 64", "00 C1 21, 00 B1 0B 40"}));
  ASSERT_EQ(song.parts.size(), 3U);
  EXPECT_EQ(song.parts[0].name, "Grand Piano");
  EXPECT_EQ(song.parts[1].name, "Flute");
  EXPECT_EQ(song.parts[2].name, "Finger Bass");
  EXPECT_EQ(song.parts[2].channel, 2);
  EXPECT_EQ(song.notes[0].part, 2);
  EXPECT_EQ(song.notes[0].loudness, 100 * 100 * 64 / 127 / 127);
  EXPECT_EQ(song_of(smf({"", "00 FF 03 02 48 69," + two_notes})).parts.at(0).name, "Hi");
}

TEST(MidiParts, EachPortHasSixteenChannelsAndItsOwnDrums) {
  const Song song = song_of(smf({"00 90 3C 64", "00 FF 21 01 01, 00 90 3C 64, 00 99 24 64"}));
  ASSERT_EQ(song.parts.size(), 3U);
  EXPECT_EQ(song.parts[1].channel, 17);
  EXPECT_NE(song.parts[1].role, Role::drums);
  EXPECT_EQ(song.parts[2].channel, 26);
  EXPECT_EQ(song.parts[2].role, Role::drums);
}

TEST(MidiParts, LoopMarksLeaveTheSongOnePassLong) {
  EXPECT_EQ(song_of(smf({"00 B0 74 00," + two_notes + "00 B0 75 7F," + two_notes})).length, 2s);
}

TEST(MidiDrums, FollowGsRhythmPartsOverTime) {
  const auto part = [](const std::string& number, const std::string& mode) {
    return "30 F0 0A 41 10 42 12 40 1" + number + " 15 " + mode + " 00 F7,";
  };
  const std::string notes = "00 90 24 64, 00 99 24 64, 00 9A 24 64,";
  EXPECT_EQ(drums_of(notes + part("1", "01") + notes + part("0", "00") + part("A", "02") + notes + gs_reset +
                     notes),
            "mdm"
            "ddm"
            "dmd"
            "mdm");
}

TEST(MidiDrums, FollowBanksAsTheResetSaysToReadThem) {
  const auto bank = [](const std::string& channel, const std::string& number) {
    return "00 B" + channel + " 00 " + number + ", 00 C" + channel + " 00, 30 9" + channel + " 24 64,";
  };
  const std::string banks = bank("0", "7F") + bank("0", "7E") + bank("0", "78") + bank("0", "79") +
                            bank("0", "7D") + bank("9", "00") + bank("9", "79");
  EXPECT_EQ(drums_of(banks), "dddmmdm");
  EXPECT_EQ(drums_of(gs_reset + banks), "mmdmmdm");
  EXPECT_EQ(drums_of(xg_reset + banks), "dddmmmm");
  EXPECT_EQ(drums_of(xg_reset + "00 C9 08, 00 99 24 64"), "d");
  EXPECT_EQ(drums_of(xg_reset + "00 F0 08 43 10 4C 08 02 07 02 F7, 00 C2 08, 00 92 24 64"), "d");
  EXPECT_EQ(drums_of("00 B0 00 7F, 00 90 24 64"), "m");  // A bank waits for its program change.
}

TEST(MidiDrums, AnXgResetReachesOtherPortsAndALaterResetUndoesIt) {
  const std::string kit = "00 C9 08, 00 99 24 64", second_port = "00 FF 21 01 01,";
  EXPECT_EQ(drums_of(xg_reset + second_port + kit), "d");
  EXPECT_EQ(drums_of(xg_reset + second_port + "00 B9 00 00," + kit), "m");
  EXPECT_EQ(drums_of(xg_reset + gs_reset + kit), "d");
}

TEST(MidiTime, TemposOfManyTracksAreTakenInOrderAndTheLaterOfTwoCounts) {
  // At ticks 4,800 and 48; then 2,400 and 4,800 again.
  const Song song = song_of(smf({"A5 40 FF 51 03 0F 42 40", "30 FF 51 03 03 D0 90",
                                 "92 60 FF 51 03 01 86 A0, 92 60 FF 51 03 1E 84 80", "A5 70 90 3C 64"}));
  EXPECT_EQ(song.notes.at(0).start, 500ms + 49 * 250ms + 50 * 100ms + 2s);
}

TEST(MidiDrums, AWindowsDoubleArrangementIsPlayedOnce) {
  const std::string mark = "00 FF 7F 03 00 00 41", extended = "00 90 3C 64, 00 99 24 64";
  const std::string once = "60@0+0 36@0+0";
  EXPECT_EQ(notes_of(smf({mark, extended, "00 9C 48 64"})), once);
  EXPECT_EQ(notes_of(smf({extended, "00 9C 3C 64, 00 9F 24 64"})), once);
  EXPECT_EQ(song_of(smf({mark, extended, "00 9C 48 64"}), {.arrangement = Arrangement::all}).notes.size(),
            3U);
  EXPECT_EQ(song_of(smf({extended, "00 9C 3C 64"})).notes.size(), 3U);  // An orchestra's doubling.

  const std::string unclear = smf({mark, extended, "00 9F 26 64"});
  EXPECT_EQ(song_of(unclear).warnings.size(), 1U);
  EXPECT_NE(song_of(unclear).parts.at(2).role, Role::drums);
  EXPECT_EQ(notes_of(unclear, {.arrangement = Arrangement::extended}), once);
}

TEST(SongLimits, AreNamed) {
  EXPECT_EQ(refusal(smf({two_notes}) + std::string(max_song_bytes, '\0')),
            "songs/a.mid: the file is past the limit of 64 MiB");
  const std::string note = hex("00 3C 64");
  std::string notes = hex("00 90 3C 64");
  for (std::size_t i = 0; i < max_song_notes; ++i) notes += note;
  EXPECT_EQ(refusal(midi_header(0, 1) + track_chunk(notes)),
            "songs/a.mid: the song is past the limit of 2 million notes");
  // Two hours are 691,200 ticks.
  EXPECT_EQ(song_of(smf({"00 90 3C 64, AA 98 00 3C 00"})).length, 2h);
  EXPECT_EQ(refusal(smf({"00 90 3C 64, AA 98 01 3C 00"})),
            "songs/a.mid: the song is past the limit of 2 hours");
  std::string endless = "00 FF 51 03 FF FF FF,";
  for (int i = 0; i < 3000; ++i) endless += "FF FF FF 7F 90 3C 64,";
  EXPECT_EQ(refusal(smf({endless}, 0, 1)), "songs/a.mid: the song is past the limit of 2 hours");
}

TEST(SongLimits, WhatIsNoSongIsToldWhy) {
  const std::string why =
      " file is recorded sound, with no notes to make a level from; use a MIDI or tracker file";
  const std::string rest(2000, 'x');
  EXPECT_EQ(refusal("ID3\x04" + rest), "songs/a.mid: an MP3" + why);
  EXPECT_EQ(refusal(hex("FF FB 90 64") + rest), "songs/a.mid: an MP3" + why);
  EXPECT_EQ(refusal("OggS" + rest), "songs/a.mid: an OGG" + why);
  EXPECT_EQ(refusal("fLaC" + rest), "songs/a.mid: a FLAC" + why);
  EXPECT_EQ(refusal(""), "songs/a.mid: the file is empty");
  EXPECT_EQ(refusal(rest), "songs/a.mid: not a MIDI file or a tracker module");
  EXPECT_EQ(refusal(smf({two_notes}, 0, 0)), "songs/a.mid: the header gives ticks no length (at byte 14)");
  EXPECT_TRUE(song_of(smf({""})).notes.empty());
}

}  // namespace
}  // namespace rb
