#include "rules/replay.hpp"

#include <fmt/core.h>

namespace game {
namespace {

constexpr std::string_view signature = "RBREPLAY";
constexpr int format_version = 1;
constexpr std::size_t checksum_bytes = 8;
constexpr std::string_view damaged = "the replay is damaged";

template <class Value, class Wanted>
concept Is = std::same_as<std::remove_const_t<Value>, Wanted>;

// The file's layout, once for both directions. Any change here is a new format version.
void fields(Is<Target> auto& it, auto& visit) { visit(it.time, it.length, it.part, it.key, it.lane); }
void fields(Is<rb::Section> auto& it, auto& visit) { visit(it.start, it.end, it.kind, it.energy); }
void fields(Is<rb::Input> auto& it, auto& visit) { visit(it.time, it.control, it.value); }
void fields(Is<MapObject> auto& it, auto& visit) { visit(it.kind, it.x, it.y, it.value); }
void fields(Is<Map> auto& it, auto& visit) { visit(it.title, it.width, it.height, it.cells, it.objects); }
void fields(Is<Tally> auto& it, auto& visit) { Tally::fields(it, visit); }
void fields(Is<Outline> auto& it, auto& visit) {
  visit(it.chart.difficulty, it.chart.targets, it.parts, it.accents, it.beats, it.sections, it.seed, it.map);
}
void fields(Is<Replay> auto& it, auto& visit) {
  visit(it.song_hash, it.dialect, it.arrangement, it.song_path, it.mode, it.rules_version, it.outline,
        it.inputs, it.checkpoints, it.stopped, it.cleared, it.tally, it.hash);
}

template <class Value>
concept Number = std::is_integral_v<Value> || std::is_enum_v<Value>;

struct Writer {
  std::vector<std::uint8_t> bytes{signature.begin(), signature.end()};

  void operator()(const auto&... values) { (put(values), ...); }

  template <class Value>
  void put(const Value& value) {
    if constexpr (std::same_as<Value, char>) {
      put(static_cast<std::uint8_t>(value));  // Whether char is signed differs between machines.
    } else if constexpr (Number<Value>) {
      const auto number = static_cast<std::int64_t>(value);
      std::uint64_t zigzag =
          static_cast<std::uint64_t>(number) << 1 ^ static_cast<std::uint64_t>(number >> 63);
      for (; zigzag >= 0x80; zigzag >>= 7) bytes.push_back(static_cast<std::uint8_t>(zigzag | 0x80));
      bytes.push_back(static_cast<std::uint8_t>(zigzag));
    } else if constexpr (std::same_as<Value, SongTime>) {
      put(value.count());
    } else if constexpr (requires { value.size(); }) {
      put(value.size());
      for (const auto& element : value) put(element);
    } else {
      fields(value, *this);
    }
  }
};

struct Reader {
  rb::ByteReader bytes;

  void operator()(auto&... values) { (get(values), ...); }

  std::int64_t number() {
    std::uint64_t zigzag = 0;
    for (int shift = 0; shift < 64 && bytes.remaining() > 0; shift += 7) {
      const std::uint8_t part = bytes.byte();
      zigzag |= std::uint64_t{part & 0x7FU} << shift;
      if (part < 0x80) return static_cast<std::int64_t>(zigzag >> 1 ^ (0 - (zigzag & 1)));
    }
    bytes.fail(damaged);
  }

  template <class Value>
  void get(Value& value) {
    if constexpr (Number<Value>) {
      value = static_cast<Value>(number());
    } else if constexpr (std::same_as<Value, SongTime>) {
      value = SongTime{number()};
    } else if constexpr (requires { value.size(); }) {
      const auto count = static_cast<std::uint64_t>(number());
      if (count > bytes.remaining()) bytes.fail(damaged);
      for (std::uint64_t i = 0; i < count; ++i) {
        value.push_back({});
        get(value.back());
      }
    } else {
      fields(value, *this);
    }
  }
};

bool in_song(SongTime time) { return time >= -1min && time <= rb::max_song_length + 1min; }

// A checksum only proves that the bytes are as they were written, and levels trust their outline.
bool is_sound(const Replay& replay) {
  using std::ranges::all_of, std::ranges::is_sorted;
  const Outline& outline = replay.outline;
  const std::vector<Target>& targets = outline.chart.targets;
  const auto target_is_sound = [](const Target& target) {
    return in_song(target.time) && in_song(target.length) && target.part >= 0 && target.lane >= 0 &&
           target.lane < lane_count && target.key >= 0 && target.key < 256;
  };
  const auto section_is_sound = [](const rb::Section& section) {
    return in_song(section.start) && in_song(section.end) && section.kind >= 0;
  };
  const Map& map = outline.map;
  const std::int64_t area = std::int64_t{map.width} * map.height;
  const bool is_level =
      outline.is_map()
          ? targets.empty() && map.width > 0 && map.height > 0 && std::ssize(map.cells) % area == 0
          : !targets.empty() && !outline.parts.empty() && std::ranges::min(outline.parts) >= 0;
  return is_level && outline.chart.difficulty <= Difficulty::expert && replay.dialect <= rb::Dialect::hss &&
         replay.arrangement <= rb::Arrangement::extended && all_of(targets, target_is_sound) &&
         is_sorted(targets, {}, &Target::time) && outline.parts.size() <= max_featured_parts &&
         all_of(outline.accents, in_song) && is_sorted(outline.accents) && all_of(outline.beats, in_song) &&
         is_sorted(outline.beats) && all_of(outline.sections, section_is_sound) &&
         all_of(replay.inputs, in_song, &rb::Input::time) && in_song(replay.stopped);
}

}  // namespace

bool is_replay(rb::Bytes bytes) { return rb::as_text(bytes).starts_with(signature); }

std::vector<std::uint8_t> encode_replay(const Replay& replay) {
  Writer writer;
  writer(format_version, replay);
  const std::uint64_t checksum = rb::hash_bytes(writer.bytes);
  for (std::size_t i = 0; i < checksum_bytes; ++i) writer.bytes.push_back(checksum >> 8 * i & 0xFF);
  return std::move(writer.bytes);
}

Replay decode_replay(rb::Bytes bytes, std::string_view name) {
  if (!is_replay(bytes)) throw rb::Error(name, "this is not a Rasterbeat replay");
  if (bytes.size() <= signature.size() + checksum_bytes) throw rb::Error(name, damaged);
  const rb::Bytes body = bytes.first(bytes.size() - checksum_bytes);
  rb::ByteReader tail(bytes.last(checksum_bytes), name);
  const std::uint64_t low = tail.little_endian(4);
  if ((low | std::uint64_t{tail.little_endian(4)} << 32) != rb::hash_bytes(body))
    throw rb::Error(name, damaged);

  Reader reader{{body, name}};
  reader.bytes.take(signature.size());
  if (const std::int64_t version = reader.number(); version != format_version) {
    throw rb::Error(name, fmt::format("the replay is in format {}, which needs a newer Rasterbeat", version));
  }
  Replay replay;
  reader(replay);
  if (reader.bytes.remaining() > 0 || !is_sound(replay)) throw rb::Error(name, damaged);
  return replay;
}

void expect_song(const Replay& replay, const rb::Song& song, std::string_view name) {
  const int last_part = std::max(std::ranges::max(replay.outline.parts),
                                 std::ranges::max(replay.outline.chart.targets, {}, &Target::part).part);
  if (song.hash != replay.song_hash || last_part >= std::ssize(song.parts)) {
    throw rb::Error(name,
                    fmt::format("this is the wrong song: the replay was played on {}", replay.song_path));
  }
}

}  // namespace game
