#include <fmt/core.h>

#include "cli/commands.hpp"
#include "cli/progress.hpp"
#include "rasterbeat/io/wav.hpp"

namespace game {

int render_command(const Request& request) {
  protect_input(request.input, request.output);
  if (const std::string extension = extension_of(request.output); !extension.empty() && extension != ".wav") {
    throw UsageError(request.output, "sound is written as WAV, so its name must end in .wav");
  }
  const rb::Song song = open_song(request);
  rb::PlayerOptions options{.soundfont = settings_for(request).soundfont};
  constexpr int muted = 1;
  if (request.solo) {
    if (*request.solo >= std::ssize(song.parts)) {
      throw rb::Error(request.input,
                      fmt::format("the song has no part {}: `info` lists them", *request.solo));
    }
    for (const rb::Note& note : song.notes) options.groups.push_back(note.part == *request.solo ? 0 : muted);
  }

  const InterruptGuard guard(request.output);
  rb::Mixer mixer;
  mixer.play(song, options);
  mixer.set_group_gain(muted, 0);
  const SongTime length =
      request.seconds ? std::min(rb::from_seconds(*request.seconds), song.length) : song.length;
  Progress progress("Rendering", length.count());
  std::int64_t frames = 0;
  rb::write_wav(request.output, length, request.rate, [&](std::span<std::int16_t> stereo) {
    guard.check();
    mixer.render(stereo, {});
    progress.show(frames += std::ssize(stereo) / 2);
  });
  return 0;
}

}  // namespace game
