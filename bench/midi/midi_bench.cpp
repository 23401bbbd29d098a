// The whole Mixer against FluidSynth with its own file player, both asked for blocks of 256 frames. They play
// the same song in step, a slice each in turn, with the same SoundFont, rate, polyphony, interpolation and
// effects.

#include <fluidsynth.h>

#include <array>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "harness.hpp"
#include "rasterbeat/audio/mixer.hpp"

namespace {

using namespace rb::literals;

constexpr const char* soundfont = "/usr/share/sounds/sf2/FluidR3_GM.sf2";
constexpr int block_frames = 256;
constexpr int blocks_per_slice = 48;
constexpr int opening_slices = 60;  // A song's first seconds are thinner than the rest.

class BareFluidSynth {
 public:
  explicit BareFluidSynth(const std::string& file) : settings_(new_fluid_settings()) {
    fluid_settings_setnum(settings_, "synth.sample-rate", rb::sample_rate);
    fluid_settings_setint(settings_, "synth.threadsafe-api", 0);
    fluid_settings_setint(settings_, "synth.lock-memory", 0);
    synth_ = new_fluid_synth(settings_);
    fluid_synth_sfload(synth_, soundfont, 1);
    player_ = new_fluid_player(synth_);
    fluid_player_add_mem(player_, file.data(), file.size());
    fluid_player_play(player_);
  }
  BareFluidSynth(const BareFluidSynth&) = delete;
  BareFluidSynth& operator=(const BareFluidSynth&) = delete;
  ~BareFluidSynth() {
    delete_fluid_player(player_);
    delete_fluid_synth(synth_);
    delete_fluid_settings(settings_);
  }

  /// In floats, which is its cheapest output.
  void render_slice() {
    for (int block = 0; block < blocks_per_slice; ++block) {
      fluid_synth_write_float(synth_, block_frames, block_.data(), 0, 2, block_.data(), 1, 2);
    }
  }

 private:
  fluid_settings_t* settings_;
  fluid_synth_t* synth_ = nullptr;
  fluid_player_t* player_ = nullptr;
  std::array<float, 2 * block_frames> block_{};
};

/// With `in_game`, the notes are in 16 groups, and one group's gain moves in every slice.
void compare(bench::Group& group, const std::filesystem::path& path, bool in_game) {
  std::ifstream stream(path, std::ios::binary);
  const std::string file(std::istreambuf_iterator<char>(stream), {});
  const rb::Song song = rb::read_song(rb::as_bytes(file), path.string());
  rb::PlayerOptions options{.soundfont = soundfont};
  for (const rb::Note& note : song.notes)
    options.groups.push_back(in_game ? note.part % rb::max_note_groups : 0);
  rb::Mixer mixer;
  mixer.play(song, options);
  BareFluidSynth bare(file);

  std::array<std::int16_t, 2 * block_frames> samples{};
  bool missed = false;
  const bench::Work ours = [&] {
    missed = !missed;
    if (in_game) mixer.set_group_gain(song.structure.lead % rb::max_note_groups, missed ? 0.125F : 1, 30ms);
    for (int block = 0; block < blocks_per_slice; ++block) mixer.render(samples, {});
  };
  const bench::Work theirs = [&] { bare.render_slice(); };
  for (int slice = 0; slice < opening_slices; ++slice) {
    ours();
    theirs();
  }
  group.compare("midi " + path.stem().string() + (in_game ? " in game" : ""), ours, {{"FluidSynth", theirs}});
}

}  // namespace

int main(int argc,
         char** argv) {  // NOLINT(bugprone-exception-escape): a missing SoundFont should end the run.
  bench::Group group("midi", argc, argv);
  std::vector<std::filesystem::path> songs{RASTERBEAT_ROOT "/assets/songs/night-ferry.mid"};
  if (const char* folder = std::getenv("RASTERBEAT_SONGS")) {
    for (const char* name : {"busy_schedule.mid", "keep_on_rolling.mid", "music005.mid"}) {
      songs.push_back(std::filesystem::path(folder) / name);
    }
  }
  for (const std::filesystem::path& song : songs) {
    for (const bool in_game : {false, true}) compare(group, song, in_game);
  }
}
