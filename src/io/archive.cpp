#include "rasterbeat/io/archive.hpp"

#include <archive.h>
#include <archive_entry.h>
#include <fmt/core.h>
#define ZLIB_CONST
#include <zlib.h>

#include <algorithm>
#include <clocale>
#include <limits>
#include <new>

namespace rb {
namespace {

// Each costs a new walk through the zip.
constexpr int most_broken_members = 32;
constexpr std::size_t first_piece = std::size_t{64} << 10;

Error too_large(std::size_t limit) {
  return Error(fmt::format("it unpacks to more than the limit of {} MiB", limit >> 20));
}

// Memory grows with what really comes, whatever a header says. `fill` returns how much it wrote, 0 at the
// end.
std::vector<std::uint8_t> unpack(std::size_t limit, const Error& past_limit, auto fill) {
  std::vector<std::uint8_t> bytes;
  std::size_t filled = 0;
  while (true) {
    if (filled == bytes.size()) bytes.resize(std::min(std::max(2 * filled, first_piece), limit) + 1);
    const std::size_t count = fill(std::span(bytes).subspan(filled));
    if (count == 0) break;
    filled += count;
    if (filled > limit) throw past_limit;
  }
  bytes.resize(filled);
  return bytes;
}

// Through zlib, because libarchive never looks at a gzip file's checksum.
std::vector<std::uint8_t> gunzip(Bytes packed, std::size_t limit) {
  constexpr int gzip_only = MAX_WBITS + 16;
  constexpr std::size_t most_at_once = std::numeric_limits<uInt>::max();
  if (packed.size() > most_at_once) throw too_large(limit);
  z_stream stream{.next_in = packed.data(), .avail_in = static_cast<uInt>(packed.size())};
  if (inflateInit2(&stream, gzip_only) != Z_OK) throw std::bad_alloc();
  const std::unique_ptr<z_stream, decltype(&inflateEnd)> owner(&stream, inflateEnd);
  bool ended = false;
  return unpack(limit, too_large(limit), [&](std::span<std::uint8_t> room) {
    stream.next_out = room.data();
    stream.avail_out = static_cast<uInt>(std::min(room.size(), most_at_once));
    while (!ended && stream.avail_out > 0) {
      const int result = inflate(&stream, Z_NO_FLUSH);
      if (result == Z_BUF_ERROR) throw Error("the gzip file is cut short");
      if (result != Z_OK && result != Z_STREAM_END) throw Error("the gzip file is damaged");
      // A gzip file may be several, end to end.
      if (result == Z_STREAM_END)
        ended = !is_gzip({stream.next_in, stream.avail_in}) || inflateReset(&stream) != Z_OK;
    }
    return static_cast<std::size_t>(stream.next_out - room.data());
  });
}

// libarchive gives names in the thread's encoding, and drops those that the "C" locale cannot spell.
class Utf8Locale {
 public:
  Utf8Locale() : ours_(newlocale(LC_CTYPE_MASK, "C.UTF-8", nullptr)), before_(uselocale(ours_)) {}
  Utf8Locale(const Utf8Locale&) = delete;
  Utf8Locale& operator=(const Utf8Locale&) = delete;
  ~Utf8Locale() {
    uselocale(before_);
    if (ours_ != nullptr) freelocale(ours_);
  }

 private:
  locale_t ours_, before_;
};

// Goes through a zip's entries, forwards only.
class ZipReader {
 public:
  explicit ZipReader(Bytes bytes) {
    if (!zip_) throw std::bad_alloc();
    // This reader goes by the table at the end, so it knows each size and skips without unpacking.
    archive_read_support_format_zip_seekable(zip_.get());
    if (archive_read_open_memory(zip_.get(), bytes.data(), bytes.size()) != ARCHIVE_OK)
      throw Error("the zip file is damaged or cut short");
  }

  /// None after the last.
  archive_entry* next() {
    archive_entry* entry = nullptr;
    const int result = archive_read_next_header(zip_.get(), &entry);
    broken_ = result != ARCHIVE_OK && result != ARCHIVE_WARN;
    if (result == ARCHIVE_EOF) return nullptr;
    if (broken_) throw failure("the zip file is damaged");
    ++passed_;
    return entry;
  }

  std::size_t passed() const { return passed_; }

  /// After a fatal error, libarchive allows nothing but closing.
  bool broken() const { return broken_; }

  // A wrong checksum is only reported on reading to the end.
  std::vector<std::uint8_t> read(std::size_t size) {
    const Error past_size("it is damaged: it is larger than the zip file says");
    return unpack(size, past_size, [&](std::span<std::uint8_t> room) {
      const la_ssize_t count = archive_read_data(zip_.get(), room.data(), room.size());
      broken_ = count == ARCHIVE_FATAL;
      if (count < 0) throw failure("it cannot be unpacked");
      return static_cast<std::size_t>(count);
    });
  }

 private:
  Error failure(std::string_view what) const {
    const char* detail = archive_error_string(zip_.get());
    return detail == nullptr ? Error(what) : Error(what, detail);
  }

  std::unique_ptr<archive, decltype(&archive_read_free)> zip_{archive_read_new(), archive_read_free};
  std::size_t passed_ = 0;
  bool broken_ = false;
};

}  // namespace

struct Archive::State {
  struct Member {
    std::size_t entry = 0;
    std::uint64_t size = 0;
    bool encrypted = false;
  };

  std::vector<std::uint8_t> bytes;
  std::string name;
  ArchiveLimits limits;
  std::vector<std::string> names;
  std::vector<Member> members;
  std::unique_ptr<ZipReader> reader;
  int broken_members = 0;

  void list_zip() {
    if (as_text(bytes).starts_with("PK\5\6")) return;  // An empty zip, which libarchive does not recognise.
    const Utf8Locale locale;
    ZipReader zip(bytes);
    std::uint64_t total = 0;
    while (archive_entry* entry = zip.next()) {
      if (zip.passed() > limits.members)
        throw Error(fmt::format("it holds more than the limit of {} files", limits.members));
      const char* path = archive_entry_pathname(entry);
      if (archive_entry_filetype(entry) != AE_IFREG || path == nullptr) continue;
      const auto size = static_cast<std::uint64_t>(archive_entry_size(entry));
      if (size <= limits.member_bytes) total += size;  // A larger one is never unpacked.
      if (total > limits.total_bytes) throw too_large(limits.total_bytes);
      names.emplace_back(path);
      members.push_back({zip.passed() - 1, size, archive_entry_is_encrypted(entry) != 0});
    }
  }

  std::vector<std::uint8_t> unzip(const Member& member) {
    if (member.encrypted) throw Error("it is encrypted");
    if (member.size > limits.member_bytes) throw too_large(limits.member_bytes);
    if (reader && reader->broken()) {
      if (broken_members == most_broken_members) throw Error("too much of the zip file is damaged");
      ++broken_members;
      reader.reset();
    }
    if (!reader || reader->passed() > member.entry) reader = std::make_unique<ZipReader>(bytes);
    while (reader->passed() <= member.entry) {
      if (reader->next() == nullptr) throw Error("the zip file is damaged");
    }
    return reader->read(member.size);
  }
};

Archive::Archive(std::vector<std::uint8_t> bytes, std::string name, const ArchiveLimits& limits)
    : state_(std::make_unique<State>(State{std::move(bytes), std::move(name), limits})) {
  if (is_gzip(state_->bytes)) {
    state_->names.emplace_back();
    return;
  }
  try {
    state_->list_zip();
  } catch (const Error& error) {
    throw Error(state_->name, error.what());
  }
}

Archive::~Archive() = default;

const std::vector<std::string>& Archive::members() const { return state_->names; }

std::vector<std::uint8_t> Archive::read(std::size_t member) {
  std::vector<std::uint8_t> bytes = is_gzip(state_->bytes)
                                        ? gunzip(state_->bytes, state_->limits.member_bytes)
                                        : state_->unzip(state_->members.at(member));
  if (is_archive(bytes)) throw Error("it is an archive inside an archive: unpack the outer one first");
  return bytes;
}

}  // namespace rb
