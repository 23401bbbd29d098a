#include "song/midi_file.hpp"

#include <algorithm>

#include "song/midi_sequence.hpp"

namespace rb {
namespace {

constexpr std::size_t chunk_header_size = 8;
constexpr std::size_t max_tracks = 0xFFFF;  // All that a header can count.
constexpr std::string_view track_tag = "MTrk";
constexpr std::string_view end_of_track_event{"\xFF\x2F\x00", 3};

/// Leaves `reader` at the start of an RMID file's data chunk.
void skip_riff_wrapper(ByteReader& reader) {
  reader.take(12);
  while (!reader.next_is("data")) {
    reader.take(4);
    const std::size_t size = reader.little_endian(4);
    reader.take(size + size % 2);
  }
  reader.take(chunk_header_size);
}

/// Files often misstate a chunk's size. It is believed if it leads to a track or to the file's end.
std::size_t true_size(std::string_view body, std::size_t stated) {
  if (stated == body.size() || (stated < body.size() && body.substr(stated).starts_with(track_tag)))
    return stated;
  const std::size_t to_next_track = std::min(body.find(track_tag), body.size());
  const bool ends_itself = body.substr(0, to_next_track).find(end_of_track_event) != std::string_view::npos;
  return ends_itself ? to_next_track : std::min(stated, to_next_track);
}

void read_tracks(ByteReader& reader, MidiFile& file) {
  while (reader.remaining() >= chunk_header_size) {
    if (!reader.next_is(track_tag)) {
      reader.take(std::min(as_text(reader.rest()).find(track_tag), reader.remaining()));
      continue;
    }
    if (file.tracks.size() == max_tracks) reader.fail("the file is past the limit of 65,535 tracks");
    reader.take(track_tag.size());
    const std::size_t stated = reader.big_endian(4);
    file.last_track_short = stated > reader.remaining();
    file.tracks.push_back(reader.take(true_size(as_text(reader.rest()), stated)));
  }
}

}  // namespace

std::optional<MidiFile> split_midi_file(Bytes bytes, std::string_view name) {
  ByteReader reader(bytes, name);
  const bool wrapped = reader.next_is("RIFF") && bytes.size() >= 12 && as_text(bytes).substr(8, 4) == "RMID";
  if (wrapped) skip_riff_wrapper(reader);
  if (!wrapped && !reader.next_is("MThd")) return std::nullopt;
  if (as_text(reader.take(4)) != "MThd") reader.fail("the RIFF wrapper holds no MIDI file");
  reader.take(4);

  MidiFile file;
  file.tracks_in_turn = reader.big_endian(2) == 2;
  const std::size_t stated_tracks = reader.big_endian(2);
  file.division = reader.big_endian(2);
  const bool per_frame = file.division >= 0x8000;
  if ((per_frame ? file.division & 0xFF : file.division) == 0)
    reader.fail("the header gives ticks no length");
  read_tracks(reader, file);
  file.tracks_missing = file.tracks.size() < stated_tracks;
  return file;
}

std::uint8_t MidiTrackReader::byte() {
  if (rest_.empty()) {
    ran_out_ = true;
    return 0;
  }
  const std::uint8_t value = rest_.front();
  rest_ = rest_.subspan(1);
  return value;
}

std::uint32_t MidiTrackReader::variable_length() {
  constexpr std::uint64_t largest = (1 << 28) - 1;
  std::uint64_t value = 0;
  for (bool more = true; more;) {
    const std::uint8_t part = byte();
    value = std::min(value << 7 | (part & 0x7F), largest);
    more = part >= 0x80;
  }
  return value;
}

void MidiTrackReader::read_channel_message(std::uint8_t status) {
  const auto data = [this] { return std::min<std::uint8_t>(byte(), 127); };
  running_status_ = status;
  message_.type = MidiMessage::Type(status & 0xF0);
  message_.channel = port_ * midi_port_channels + (status & 0x0F);
  message_.first = data();
  message_.second =
      message_.type == MidiMessage::program || message_.type == MidiMessage::pressure ? 0 : data();
  if (message_.type == MidiMessage::note_on && message_.second == 0) message_.type = MidiMessage::note_off;
}

void MidiTrackReader::read_long_message(std::uint8_t status) {
  message_.type = MidiMessage::Type(status);
  message_.channel = port_ * midi_port_channels;
  message_.first = status == MidiMessage::meta ? byte() : 0;
  const std::size_t size = variable_length();
  ran_out_ |= size > rest_.size();
  if (ran_out_) return;
  message_.payload = rest_.first(size);
  rest_ = message_.is_meta(MidiMessage::end_of_track) ? Bytes() : rest_.subspan(size);
  if (message_.is_meta(MidiMessage::port_prefix) && size > 0) port_ = message_.payload[0] % midi_ports;
}

bool MidiTrackReader::advance() {
  constexpr std::uint8_t time_code = 0xF1, song_position = 0xF2, song_select = 0xF3;
  for (std::int64_t tick = message_.tick; !ran_out_;) {
    tick += variable_length();
    const bool runs_on = running_status_ != 0 && !rest_.empty() && rest_.front() < 0x80;
    const std::uint8_t status = runs_on ? running_status_ : byte();
    if (status >= MidiMessage::note_off && status < MidiMessage::system_exclusive) {
      read_channel_message(status);
    } else if (status == MidiMessage::system_exclusive || status == MidiMessage::escape ||
               status == MidiMessage::meta) {
      read_long_message(status);
    } else {
      // Messages that belong on a cable, not in a file.
      if (status == time_code || status == song_position || status == song_select) byte();
      if (status == song_position) byte();
      continue;
    }
    if (ran_out_) break;
    message_.tick = tick;
    return true;
  }
  return false;
}

}  // namespace rb
