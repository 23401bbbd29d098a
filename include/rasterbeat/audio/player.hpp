#pragma once

#include <array>
#include <cstdint>
#include <memory>
#include <span>
#include <string>
#include <vector>

#include "rasterbeat/song/song.hpp"

namespace rb {

/// Gain applies to groups of notes, since a tune may be a few of one part's notes.
inline constexpr int max_note_groups = 16;
inline constexpr float max_group_gain = 4;
using GroupGains = std::array<float, max_note_groups>;

struct PlayerOptions {
  std::vector<std::uint8_t> groups;  ///< The group of each of Song::notes. Empty puts all in group 0.
  SongTime from{};                   ///< Where to start, from 0. Notes that are held across it sound.
  int speed_percent = 100;           ///< 50 to 150. The pitch stays.
  bool loop = false;
  std::string soundfont;  ///< Path of an SF2 or SF3 file. Empty looks for the system's General MIDI one.
};

/// Turns a Song into sound at 48 kHz. Making one may be slow; playing never throws, locks or allocates.
class Player {
 public:
  virtual ~Player() = default;

  /// Overwrites `stereo` with the next interleaved frames, where 1 is full scale. Each group's gain moves in
  /// a straight line over the block, from `from` to `to`. Past the end, notes die away into silence.
  virtual void render(std::span<float> stereo, const GroupGains& from, const GroupGains& to) noexcept = 0;
};

/// The player shares the song's source, so `song` itself need not outlive it. It plays at the format's own
/// level, which a Mixer evens out. Throws an Error if an option is out of range or the SoundFont cannot be
/// used.
std::unique_ptr<Player> make_player(const Song& song, const PlayerOptions& options = {});

}  // namespace rb
