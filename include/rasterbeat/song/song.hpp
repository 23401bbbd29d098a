#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <optional>
#include <string>
#include <string_view>
#include <variant>
#include <vector>

#include "rasterbeat/core/bytes.hpp"
#include "rasterbeat/core/time.hpp"
#include "rasterbeat/song/structure.hpp"

namespace rb {

inline constexpr std::size_t max_song_bytes = std::size_t{64} << 20;
inline constexpr std::size_t max_song_notes = 2'000'000;
inline constexpr SongTime max_song_length = 2h;

/// Whose rules play a MOD: ProTracker's, or those of JumpyBall's sound library.
enum class Dialect : std::uint8_t { protracker, hss };

enum class Role : std::uint8_t { lead, bass, harmony, drums };
inline constexpr std::array<std::string_view, 4> role_names{"lead", "bass", "harmony", "drums"};

struct Note {
  SongTime start{};
  SongTime length{};          ///< Until it is released, cut or replaced, or its sample ends. May be zero.
  std::uint16_t part = 0;     ///< Index into Song::parts.
  std::uint8_t key = 60;      ///< MIDI numbering. In a tracker, 60 plays the sample at its own rate.
  std::uint8_t velocity = 0;  ///< 1 to 127.
  std::uint8_t loudness = 0;  ///< Velocity x volume x expression at its start, scaled to 0 to 127.

  SongTime end() const { return start + length; }
};

/// A tracker part's sound, from which analysis tells drums from bass from tune.
struct Waveform {
  std::vector<std::int16_t> samples;  ///< Mono. At most the first 16,384.
  int rate = 8287;                    ///< Samples a second at key 60.
  bool loops = false;
};

/// One instrument: a MIDI channel and program, or a tracker's sample. Every part has notes.
struct Part {
  std::string name;
  Role role = Role::harmony;   ///< Readers set `drums` where the file says so; analysis sets the rest.
  std::optional<int> channel;  ///< MIDI only: 16 x port + the channel from 1.
  std::optional<int> program;  ///< MIDI only: 0 to 127.
  Waveform waveform;           ///< Trackers only.
  int transpose = 0;           ///< Semitones from a note's key to the pitch that is heard. Set by analysis.
};

struct MidiSequence;
struct Module;
struct ForeignModule;

/// A song of any format: what is played when, and what a Player needs to make its sound.
struct Song {
  std::string format;  ///< "midi", "mod", "xm", "s3m", "it", or another tracker's usual extension.
  std::string title;   ///< Printable UTF-8. The file's name, where the song has none.
  Dialect dialect = Dialect::protracker;
  std::uint64_t hash = 0;  ///< Of the file's bytes. With the dialect, it is the song's identity.
  SongTime length{};       ///< Of one pass.

  std::vector<Part> parts;
  std::vector<Note> notes;            ///< Every note-on, in order of start.
  std::vector<SongTime> beats;        ///< Rising.
  std::vector<SongTime> bars;         ///< Rising; each is also a beat.
  Structure structure;                ///< The lead, the tune, phrases and sections.
  std::vector<std::string> warnings;  ///< What the listener should know, such as that the file is cut short.

  std::variant<std::shared_ptr<const MidiSequence>, std::shared_ptr<const Module>,
               std::shared_ptr<const ForeignModule>>
      source;
};

/// MIDI files for Windows 3 hold their song twice: on channels 1 to 10, and again on 13 to 16.
enum class Arrangement : std::uint8_t {
  detect,    ///< Leaves out 13 to 16 if they are clearly such a copy.
  all,       ///< Plays every channel.
  extended,  ///< Leaves out 13 to 16.
};

struct SongOptions {
  std::optional<Dialect> dialect;  ///< By default `hss` for a name that ends in .tkm, else `protracker`.
  Arrangement arrangement = Arrangement::detect;
};

/// Reads and analyses a song, whose format is told by its content. `name` is for messages and the title.
/// Throws an Error if the bytes are no song, or are past one of the limits above.
Song read_song(Bytes bytes, std::string_view name, const SongOptions& options = {});

}  // namespace rb
