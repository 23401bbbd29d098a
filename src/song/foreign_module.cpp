#include "song/foreign_module.hpp"

#include <xmp.h>

#include <algorithm>
#include <cstdio>
#include <new>

namespace rb {
namespace {

// libxmp says nothing when a file is cut short, so it reads through this, which notices.
struct Stream {
  Bytes bytes;
  std::size_t size = 0;  // With the padding.
  std::size_t offset = 0;
  int overruns = 0;
  int overruns_at_rewind = 0;
};

unsigned long read(void* to, unsigned long item_size, unsigned long count, void* state) {
  auto& stream = *static_cast<Stream*>(state);
  const std::size_t wanted = item_size * count;
  if (wanted == 0) return 0;
  const Bytes rest = stream.bytes.subspan(std::min(stream.offset, stream.bytes.size()));
  const std::size_t given = std::min(wanted, stream.size - std::min(stream.offset, stream.size));
  const std::size_t real = std::min(given, rest.size());
  std::fill_n(std::copy_n(rest.data(), real, static_cast<std::uint8_t*>(to)), given - real, 0);
  stream.offset += given;
  if (real < wanted) ++stream.overruns;
  return given == wanted ? count : given / item_size;
}

int seek(void* state, long offset, int whence) {
  auto& stream = *static_cast<Stream*>(state);
  const std::size_t origin = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? stream.offset : stream.size;
  if (static_cast<long>(origin) + offset < 0) return -1;
  stream.offset = origin + offset;
  if (stream.offset == 0) stream.overruns_at_rewind = stream.overruns;
  return 0;
}

long tell(void* state) { return static_cast<long>(static_cast<Stream*>(state)->offset); }

// Of an oscillator's four shapes, the last is random. A sine takes its place.
int without_random_shape(int shape) { return (shape & 3) == 3 ? shape - 3 : shape; }

// libxmp turns every format's effects into ProTracker's numbers, and adds its own.
void remove_random_shape(int effect, unsigned char& parameter) {
  constexpr int extended = 0x0E, vibrato_shape = 4, tremolo_shape = 7, panbrello_shape = 0x8B;
  const bool sets_shape =
      effect == panbrello_shape ||
      (effect == extended && (parameter >> 4 == vibrato_shape || parameter >> 4 == tremolo_shape));
  if (sets_shape) parameter = without_random_shape(parameter);
}

// Whatever a module leaves to chance, libxmp takes from the C library's rand. That locks, and would give a
// song another level every time.
void remove_chance(xmp_context context) {
  xmp_module_info about{};
  xmp_get_module_info(context, &about);
  for (const xmp_instrument& instrument : std::span(about.mod->xxi, about.mod->ins)) {
    for (int i = 0; instrument.sub != nullptr && i < instrument.nsm; ++i) {
      instrument.sub[i].rvv = 0;
      instrument.sub[i].vwf = without_random_shape(instrument.sub[i].vwf);
    }
  }
  for (xmp_track* track : std::span(about.mod->xxt, about.mod->trk)) {
    if (track == nullptr) continue;
    for (xmp_event& cell : std::span(&track->event[0], track->rows)) {
      remove_random_shape(cell.fxt, cell.fxp);
      remove_random_shape(cell.f2t, cell.f2p);
    }
  }
}

}  // namespace

void Xmp::Free::operator()(char* handle) const { xmp_free_context(handle); }

Xmp::Xmp(const ForeignModule& module) : context(xmp_create_context()) {
  if (!context) throw std::bad_alloc();
  const xmp_callbacks callbacks{read, seek, tell, nullptr};
  Stream probed{.bytes = module.bytes, .size = module.bytes.size() + module.padding}, loaded = probed;
  xmp_test_module_from_callbacks(&probed, callbacks, nullptr);
  if (xmp_load_module_from_callbacks(context.get(), &loaded, callbacks) != 0) context.reset();
  // Two kinds of overrun are not the loader's: those of trying other formats first, and those of the
  // checksum, for which libxmp rewinds a loaded file and reads all of it.
  read_past_end = (context ? loaded.overruns_at_rewind : loaded.overruns) > probed.overruns;
  if (context) remove_chance(context.get());
}

}  // namespace rb
