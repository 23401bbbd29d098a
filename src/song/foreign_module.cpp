#include "song/foreign_module.hpp"

#include <xmp.h>

#include <algorithm>
#include <cstdio>
#include <new>
#include <utility>

namespace rb {
namespace {

// libxmp says nothing when a file is cut short, so it reads through this, which notices.
struct Stream {
  Bytes bytes;
  std::size_t size = 0;  // With the padding.
  std::size_t offset = 0;
  bool read_past_end = false;  // Since the last return to the start.
  bool read_past_end_before = false;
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
  stream.read_past_end |= real < wanted;
  return given == wanted ? count : given / item_size;
}

int seek(void* state, long offset, int whence) {
  auto& stream = *static_cast<Stream*>(state);
  const std::size_t origin = whence == SEEK_SET ? 0 : whence == SEEK_CUR ? stream.offset : stream.size;
  if (static_cast<long>(origin) + offset < 0) return -1;
  stream.offset = origin + offset;
  // libxmp returns to the start for each format that it tries, then to load, and last to take a checksum.
  if (stream.offset == 0) stream.read_past_end_before = std::exchange(stream.read_past_end, false);
  return 0;
}

long tell(void* state) { return static_cast<long>(static_cast<Stream*>(state)->offset); }

}  // namespace

void Xmp::Free::operator()(char* context) const { xmp_free_context(context); }

Xmp::Xmp(const ForeignModule& module) : context(xmp_create_context()) {
  if (!context) throw std::bad_alloc();
  Stream stream{.bytes = module.bytes, .size = module.bytes.size() + module.padding};
  if (xmp_load_module_from_callbacks(context.get(), &stream, {read, seek, tell, nullptr}) != 0)
    context.reset();
  read_past_end = stream.read_past_end_before;
}

}  // namespace rb
