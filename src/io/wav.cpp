#include "rasterbeat/io/wav.hpp"

#include <SDL.h>
#include <soxr.h>

#include <bit>

#include "rasterbeat/io/file.hpp"

namespace rb {
namespace {

constexpr std::size_t max_wav_bytes = std::size_t{64} << 20;
constexpr int max_wav_seconds = 600;
constexpr std::int64_t block_frames = 4096;
constexpr int frame_bytes = 4;
constexpr int header_bytes = 44;

static_assert(std::endian::native == std::endian::little, "samples are written as they lie in memory");

std::string wav_header(std::uint32_t data_bytes, int rate) {
  const auto number = [](std::uint32_t value, int size) {
    return std::string(reinterpret_cast<char*>(&value), size);
  };
  const std::string format = number(1, 2) + number(2, 2) + number(rate, 4) + number(rate * frame_bytes, 4) +
                             number(frame_bytes, 2) + number(16, 2);
  return "RIFF" + number(data_bytes + header_bytes - 8, 4) + "WAVEfmt " + number(format.size(), 4) + format +
         "data" + number(data_bytes, 4);
}

}  // namespace

Sound load_wav(const std::filesystem::path& path) {
  const std::vector<std::uint8_t> bytes = read_file(path, max_wav_bytes);
  SDL_AudioSpec format{};
  Uint8* decoded = nullptr;
  Uint32 size = 0;
  if (SDL_LoadWAV_RW(SDL_RWFromConstMem(bytes.data(), static_cast<int>(bytes.size())), 1, &format, &decoded,
                     &size) == nullptr) {
    throw Error(path.string(), std::string("this is not a WAV file that can be read: ") + SDL_GetError());
  }
  const std::unique_ptr<Uint8, decltype(&SDL_FreeWAV)> owner(decoded, SDL_FreeWAV);
  const std::int64_t frames = size / (format.channels * SDL_AUDIO_BITSIZE(format.format) / 8);
  if (frames / format.freq >= max_wav_seconds)
    throw Error(path.string(), "the sound is past the limit of ten minutes");

  SDL_AudioCVT conversion{};
  if (SDL_BuildAudioCVT(&conversion, format.format, format.channels, format.freq, AUDIO_F32SYS, 2,
                        sample_rate) < 0) {
    throw Error(path.string(), SDL_GetError());
  }
  Sound sound{std::vector<float>(std::size_t{size} * conversion.len_mult / sizeof(float) + 1)};
  conversion.buf = reinterpret_cast<Uint8*>(sound.stereo.data());
  conversion.len = static_cast<int>(size);
  std::copy_n(decoded, size, conversion.buf);
  SDL_ConvertAudio(&conversion);
  sound.stereo.resize(conversion.len_cvt / sizeof(float));
  sound.stereo.shrink_to_fit();
  return sound;
}

void write_wav(const std::filesystem::path& path, SongTime length, int rate,
               const std::function<void(std::span<std::int16_t>)>& source) {
  std::int64_t frames_left = (length.count() * rate + sample_rate / 2) / sample_rate;
  if (frames_left * frame_bytes + header_bytes > UINT32_MAX) {
    throw Error(path.string(),
                "this would pass the 4 GiB limit of a WAV file: ask for a lower rate or less time");
  }
  soxr_io_spec_t samples = soxr_io_spec(SOXR_INT16_I, SOXR_INT16_I);
  samples.flags |= SOXR_NO_DITHER;  // Its dither is seeded by the time of day.
  const std::unique_ptr<soxr, decltype(&soxr_delete)> resampler(
      soxr_create(sample_rate, rate, 2, nullptr, &samples, nullptr, nullptr), soxr_delete);
  if (!resampler) throw Error(path.string(), "sound cannot be resampled to that rate");

  PendingFile file(path);
  file.write(as_bytes(wav_header(frames_left * frame_bytes, rate)));
  std::vector<std::int16_t> block(2 * block_frames);
  std::vector<std::int16_t> resampled(2 * (block_frames * rate / sample_rate + block_frames));
  while (frames_left > 0) {
    source(block);
    std::size_t frames = block_frames;
    if (rate != sample_rate) {
      soxr_process(resampler.get(), block.data(), block_frames, nullptr, resampled.data(),
                   resampled.size() / 2, &frames);
    }
    const std::int64_t kept = std::min(static_cast<std::int64_t>(frames), frames_left);
    const std::int16_t* first = rate == sample_rate ? block.data() : resampled.data();
    file.write({reinterpret_cast<const std::uint8_t*>(first), static_cast<std::size_t>(kept * frame_bytes)});
    frames_left -= kept;
  }
  file.commit();
}

}  // namespace rb
