// The whole MOD player beside its peers: 48 kHz stereo with linear interpolation, in blocks that a sound card
// might ask for. Loading is not timed. All loop their song and go through it at the same pace.
#include <libmodplug/modplug.h>
#include <libopenmpt/libopenmpt.h>
#include <xmp.h>

#include <algorithm>
#include <cstdlib>
#include <filesystem>
#include <fstream>
#include <iterator>

#include "harness.hpp"
#include "rasterbeat/audio/player.hpp"

namespace {

namespace fs = std::filesystem;
using File = std::vector<std::uint8_t>;

constexpr int block_frames = 1024;
// Long enough that even ours outlasts the harness's batch, so that each round plays the same music in all.
constexpr int blocks = 60 * rb::sample_rate / block_frames;

template <class Sample, class Render>
bench::Work in_blocks(Render render) {
  return [render, block = std::vector<Sample>(2 * block_frames)]() mutable {
    for (int i = 0; i < blocks; ++i) render(block);
  };
}

bench::Work rasterbeat(const rb::Song& song) {
  const std::shared_ptr<rb::Player> player = rb::make_player(song, {.loop = true});
  rb::GroupGains gains;
  gains.fill(1);
  return in_blocks<float>([=](std::span<float> block) { player->render(block, gains, gains); });
}

bench::Work libxmp(const File& file) {
  const std::shared_ptr<char> context(xmp_create_context(), xmp_free_context);
  xmp_load_module_from_memory(context.get(), file.data(), std::ssize(file));
  xmp_start_player(context.get(), rb::sample_rate, 0);
  xmp_set_player(context.get(), XMP_PLAYER_INTERP, XMP_INTERP_LINEAR);
  xmp_set_player(context.get(), XMP_PLAYER_DSP, 0);
  return in_blocks<std::int16_t>([=](std::span<std::int16_t> block) {
    xmp_play_buffer(context.get(), block.data(), static_cast<int>(block.size_bytes()), 0);
  });
}

bench::Work libmodplug(const File& file) {
  const ModPlug_Settings settings{.mFlags = 0,
                                  .mChannels = 2,
                                  .mBits = 16,
                                  .mFrequency = rb::sample_rate,
                                  .mResamplingMode = MODPLUG_RESAMPLE_LINEAR,
                                  .mStereoSeparation = 128,
                                  .mMaxMixChannels = 32};
  ModPlug_SetSettings(&settings);
  const std::shared_ptr<ModPlugFile> module(ModPlug_Load(file.data(), static_cast<int>(file.size())),
                                            ModPlug_Unload);
  return in_blocks<std::int16_t>([=](std::span<std::int16_t> block) {
    if (ModPlug_Read(module.get(), block.data(), static_cast<int>(block.size_bytes())) == 0)
      ModPlug_Seek(module.get(), 0);
  });
}

bench::Work libopenmpt(const File& file) {
  const std::shared_ptr<openmpt_module> module(
      openmpt_module_create_from_memory2(file.data(), file.size(), openmpt_log_func_silent, nullptr, nullptr,
                                         nullptr, nullptr, nullptr, nullptr),
      openmpt_module_destroy);
  openmpt_module_set_repeat_count(module.get(), -1);
  openmpt_module_set_render_param(module.get(), OPENMPT_MODULE_RENDER_INTERPOLATIONFILTER_LENGTH, 2);
  openmpt_module_ctl_set_boolean(module.get(), "render.resampler.emulate_amiga", 0);
  return in_blocks<float>([=](std::span<float> block) {
    openmpt_module_read_interleaved_float_stereo(module.get(), rb::sample_rate, block_frames, block.data());
  });
}

// The bundled modules, and every fourth packaged one by name.
std::vector<fs::path> modules() {
  std::vector<fs::path> chosen;
  const auto take = [&](const fs::path& folder, std::size_t stride) {
    std::vector<fs::path> found;
    std::error_code missing;
    for (const auto& entry : fs::directory_iterator(folder, missing)) {
      const fs::path& path = entry.path();
      if (path.extension() == ".mod" || path.extension() == ".MOD") found.push_back(path);
    }
    std::ranges::sort(found);
    for (std::size_t i = 0; i < found.size(); i += stride) chosen.push_back(found[i]);
  };
  take(RASTERBEAT_ROOT "/assets/songs", 1);
  if (const char* packaged = std::getenv("RASTERBEAT_SONGS")) take(packaged, 4);
  return chosen;
}

}  // namespace

int main(int argc, char** argv) {
  bench::Group group("mod", argc, argv);
  for (const fs::path& path : modules()) {
    std::ifstream stream(path, std::ios::binary);
    const File file(std::istreambuf_iterator<char>(stream), {});
    const rb::Song song = rb::read_song(file, path.native());
    if (song.format != "mod") continue;
    group.compare(
        "mod " + path.filename().string(), rasterbeat(song),
        {{"libxmp", libxmp(file)}, {"libmodplug", libmodplug(file)}, {"libopenmpt", libopenmpt(file)}});
  }
}
