#include "app/tape.hpp"

#include "rasterbeat/core/hash.hpp"

namespace rb {
namespace {

constexpr std::string_view signature = "RBFRAMES", damaged = "the replay is damaged";
constexpr int format_version = 1;
constexpr std::size_t checksum_bytes = 4;
constexpr std::size_t max_tape_bytes = std::size_t{1} << 30;  // Over ten days at 60 frames a second.
constexpr SongTime furthest_song_time = 100'000h;

// With its value left out, --save-replay would take the song that follows it.
const std::string& free_for_a_replay(const std::string& path) {
  std::error_code missing;
  if (!std::filesystem::is_regular_file(path, missing)) return path;
  const std::vector<std::uint8_t> bytes = read_file(path, max_tape_bytes);
  if (bytes.empty() || as_text(bytes).starts_with(signature)) return path;
  throw Error(path, "this file is no replay, so it is not overwritten");
}

}  // namespace

TapeWriter::TapeWriter(const std::string& path, const Opening& opening)
    : file_(free_for_a_replay(path)), bytes_(signature.begin(), signature.end()) {
  put(format_version, 1);
  put(opening.seed, 8);
  put(opening.arguments.size(), 4);
  for (const std::string& argument : opening.arguments) put(argument);
}

void TapeWriter::put(std::uint64_t number, int size) {
  for (int place = 0; place < size; ++place) bytes_.push_back(static_cast<std::uint8_t>(number >> 8 * place));
}

void TapeWriter::put(std::string_view text) {
  put(text.size(), 4);
  for (const char byte : text) bytes_.push_back(byte);
}

void TapeWriter::add(const Moment& moment) {
  put(moment.elapsed.count(), 4);
  put(moment.song.count(), 8);
  put(moment.picture_hash, 4);
  put(moment.events.size(), 4);
  for (const HostEvent& event : moment.events) {
    put(-event.time.count(), 4);
    put(static_cast<int>(event.kind), 1);
    put(static_cast<int>(event.key), 2);
    for (const int number :
         {event.amount, event.pointer.x, event.pointer.y, event.size.width, event.size.height}) {
      put(number, 4);
    }
    put(event.text);
  }
}

void TapeWriter::finish() {
  put(hash_bytes(bytes_), checksum_bytes);
  file_.write(bytes_);
  file_.commit();
}

TapeReader::TapeReader(std::string path)
    : path_(std::move(path)), bytes_(read_file(path_, max_tape_bytes)), reader_(bytes_, path_) {
  if (!reader_.next_is(signature)) throw Error(path_, "this is not a replay that --save-replay wrote");
  reader_.take(signature.size());
  if (reader_.byte() > format_version)
    throw Error(path_, "this replay is from a newer version of Rasterbeat");
  const Bytes all = bytes_;
  if (ByteReader(all.last(checksum_bytes), path_).little_endian(checksum_bytes) !=
      static_cast<std::uint32_t>(hash_bytes(all.first(all.size() - checksum_bytes)))) {
    throw Error(path_, damaged);
  }
  opening_.seed = long_integer();
  for (int left = integer(); left > 0; --left) opening_.arguments.push_back(text());
}

std::uint64_t TapeReader::long_integer() {
  const std::uint64_t low = reader_.little_endian(4);
  return low | std::uint64_t{reader_.little_endian(4)} << 32;
}

HostTime TapeReader::duration(HostTime longest) {
  const HostTime time{reader_.little_endian(4)};
  if (time > longest) reader_.fail(damaged);
  return time;
}

std::string TapeReader::text() { return std::string(as_text(reader_.take(reader_.little_endian(4)))); }

HostEvent TapeReader::event() {
  return {.time = -duration(oldest_event),
          .kind = static_cast<HostEvent::Kind>(reader_.byte()),
          .key = static_cast<Key>(reader_.little_endian(2)),
          .amount = integer(),
          .pointer = {integer(), integer()},
          .size = {integer(), integer()},
          .text = text()};
}

std::optional<Moment> TapeReader::next() {
  if (reader_.remaining() <= checksum_bytes) return std::nullopt;
  Moment moment{.elapsed = duration(longest_frame),
                .song = SongTime(static_cast<std::int64_t>(long_integer()))};
  if (moment.song < -furthest_song_time || moment.song > furthest_song_time) reader_.fail(damaged);
  moment.picture_hash = reader_.little_endian(4);
  for (int left = integer(); left > 0; --left) moment.events.push_back(event());
  return moment;
}

}  // namespace rb
