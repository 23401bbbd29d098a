#pragma once

#include <filesystem>
#include <memory>
#include <optional>
#include <span>

#include "rasterbeat/app/app.hpp"
#include "rasterbeat/audio/mixer.hpp"
#include "rasterbeat/song/song.hpp"

namespace rb {

struct MusicOptions {
  SongTime from{};        ///< Where to start. Before 0 there is silence: a count-in.
  bool repeat = false;    ///< Starts again from 0 when it is over.
  SongTime latency{};     ///< How much later the player hears it than the sound device says.
  std::string soundfont;  ///< For MIDI. Empty looks for the system's.
};

/// An App's sound: one song at a time, and effects over it. Make it before `App::run`, and keep it until
/// after. Every answer is for what is heard at this frame. Spans last until the next frame, `play` or `seek`.
class Music {
 public:
  explicit Music(App& app);
  Music(const Music&) = delete;
  Music& operator=(const Music&) = delete;
  ~Music();

  /// Plays a MIDI or tracker file, or for an empty path a built-in song. If it throws, the last song plays
  /// on.
  void play(const std::filesystem::path& file = {}, const MusicOptions& options = {});
  void play(Song song, const MusicOptions& options = {});
  void seek(SongTime time);
  void pause(bool paused = true);
  bool paused() const;

  /// From 0 to 1.
  void set_volume(float volume);
  /// Of the tune alone, from 0 to 4: a game can drop it for a miss.
  void set_tune_volume(float volume);

  /// Plays a WAV file, which is read only the first time. Throws if it cannot be.
  void play_wav(const std::filesystem::path& file, float volume = 1);
  /// Plays a short note that needs no file. 60 is middle C.
  void beep(int key, float volume = 1);

  /// Until `play` it has no notes.
  const Song& song() const;
  /// The notes that a listener would hum, one at a time.
  std::span<const Note> tune() const;
  /// The instrument of one of the song's notes.
  const Part& part(const Note& note) const;
  /// The pitch that is heard, where 60 is middle C. In a tracker it may differ from the note's key.
  int pitch(const Note& note) const;

  SongTime time() const;
  bool over() const;
  /// Seconds from now to `time`. Negative once it has passed.
  double until(SongTime time) const;
  /// Beats since the first: 2.5 is half way from the third to the fourth.
  double beat() const;
  /// Whether a beat fell in this frame.
  bool on_beat() const;
  /// 1 on each beat, dying away to 0 by the next.
  double pulse() const;

  /// The notes that are held now.
  std::span<const Note> playing() const;
  /// Those that started since the last frame. Each note is in one frame's, however short it is.
  std::span<const Note> started() const;
  /// Those that start after now, and at most `ahead` after.
  std::span<const Note> upcoming(SongTime ahead = 2s) const;

  /// If `key` was pressed since the last frame: how long after the nearest beat, or after `target`. Negative
  /// if it was early. It is timed from the press itself, whatever the frame rate.
  std::optional<SongTime> lateness(Key key) const;
  std::optional<SongTime> lateness(Key key, SongTime target) const;

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rb
