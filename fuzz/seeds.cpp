#include "seeds.hpp"

#include "midi/smf.hpp"
#include "modes/modes.hpp"
#include "rasterbeat/app/app.hpp"
#include "rasterbeat/io/assets.hpp"
#include "rasterbeat/io/file.hpp"
#include "rules/playthrough.hpp"
#include "tracker/modules.hpp"

namespace fuzz {
namespace {

using namespace rb::literals;
using test::File;
using test::hex;
using test::little_endian;

File file_of(std::string_view text) { return {text.begin(), text.end()}; }

File asset(std::string_view name) { return rb::read_file(rb::asset_path(name), rb::max_song_bytes); }

// Eight bars of tune, bass and drums.
std::string band() {
  std::string tune = "00 FF 03 04 54 75 6E 65, 00 C0 49,", bass = "00 C1 21, 00 B1 07 64,", drums;
  for (int twice_two_bars = 0; twice_two_bars < 4; ++twice_two_bars) {
    tune +=
        "00 90 48 64 18 48 00, 00 4A 64 18 4A 00, 00 4C 70 0C 4C 00, 00 4F 50 24 4F 00, 00 4D 64 81 40 4D "
        "00,";
    tune += "30 43 64 30 80 43 00,";
    bass += "00 91 24 64 81 40 24 00, 00 2B 64 81 40 2B 00,";
    for (int beats = 0; beats < 4; ++beats) drums += "00 99 24 7F 30 26 64 30 2A 40,";
  }
  return test::smf({"00 FF 51 03 07 A1 20, 00 FF 58 04 04 02 18 08", tune, bass, drums});
}

// Magenta, red, white and black pixels by letter, and blue for any other. Its checksumless bytes mutate well.
std::string bmp(const std::vector<std::string_view>& rows) {
  constexpr int headers = 54;
  std::string pixels;
  for (std::size_t row = rows.size(); row > 0; --row) {
    for (const char letter : rows[row - 1]) {
      constexpr std::array<std::uint32_t, 5> colours{0xFF00FF, 0xFF0000, 0xFFFFFF, 0, 0x00C0FF};
      pixels += little_endian(colours[std::min<std::size_t>(std::string_view("mr. ").find(letter), 4)], 3);
    }
  }
  return "BM" + little_endian(headers + pixels.size(), 8) + little_endian(headers, 4) + little_endian(40, 4) +
         little_endian(rows[0].size(), 4) + little_endian(rows.size(), 4) + hex("01 00 18 00") +
         std::string(24, '\0') + pixels;
}

File replay_of(const game::Mode& mode, game::Outline outline) {
  game::Playthrough game(mode, std::move(outline), game::BotKind::human);
  game.advance_to(game.now() + 6s);
  game::Replay replay = game.replay();
  replay.song_hash = short_song().hash;
  return game::encode_replay(replay);
}

}  // namespace

const rb::Song& short_song() {
  static const rb::Song song = test::song_of(band());
  return song;
}

Seeds midi_seeds() {
  const std::string note = "00 90 3C 64 30 80 3C 00,";
  const std::string controls =
      "00 B0 00 7F 00 20 00 00 65 00 00 64 02 00 06 42 00 40 7F, 00 E0 00 50, 00 D0 10,";
  const std::string resets = test::gm_reset + test::gs_reset + test::xg_reset;
  const std::string wrapped = test::smf({"00 FF 21 01 01, 00 FF 09 01 41, 00 FF 01 01 E9," + note}, 0);
  return {file_of(band()), file_of(test::smf({resets + controls + note + "10 B0 79 00 00 7B 00"}, 0)),
          file_of(test::smf({note, note}, 2, 0xE728)),
          file_of("RIFF" + little_endian(wrapped.size() + 12, 4) + "RMIDdata" +
                  little_endian(wrapped.size(), 4) + wrapped),
          asset("songs/night-ferry.mid")};
}

Seeds mod_seeds() {
  test::Mod mod{.instruments = {test::sine(), test::block(64)}, .orders = {0, 0}};
  for (int row = 0; row < 64; row += 2) mod.entries.push_back({row, row % 3, 214 + row * 6, 1 + row % 4 / 2});
  Seeds seeds{mod.file()};
  for (int effect = 0; effect < 16; ++effect) {
    mod.entries.push_back({2 * effect + 1, 0, 0, 0, 0xE01 + 16 * effect});
    mod.entries.push_back({33 + 2 * effect, 3, 428, 1, 0x100 * effect + 0x04});
  }
  seeds.push_back(mod.file());
  mod.channels = 6;
  mod.signature = "6CHN";
  seeds.push_back(mod.file());
  seeds.push_back(test::xm_file({{0, 0, 49, 1}, {8, 1, 53, 1, 0x431}, {16, 0, 97}}, {test::sine()}));
  return seeds;
}

Seeds replay_seeds() {
  const game::Chart chart = game::make_chart(short_song(), game::Difficulty::hard);
  Seeds seeds;
  for (const game::Mode* mode : game::all_modes()) {
    seeds.push_back(replay_of(*mode, game::make_outline(short_song(), chart)));
    if (mode->maps.bundled.empty()) continue;
    seeds.push_back(
        replay_of(*mode, {.map = mode->maps.read(rb::asset_path(mode->maps.bundled[0]).string())}));
  }
  const std::string tape = (scratch_folder() / "seed.tape").string();
  run_app({"--save-replay", tape.c_str(), "--seconds", "0.2", "--press", "Left@0.05-0.1", "a.mid"});
  seeds.push_back(rb::read_file(tape, rb::max_song_bytes));
  return seeds;
}

void run_app(std::vector<const char*> options) {
  options.insert(options.begin(), {"fuzzer", "--headless"});
  rb::App app(static_cast<int>(options.size()), options.data(), {.size = {4, 4}});
  app.run([&] {
    app.argument(0), app.ticks(60), app.direction(), app.typed(), app.dropped();
    app.press_age(rb::Key::left), app.motion(rb::Key::mouse_wheel);
  });
}

void write_tiled_companions() {
  const std::filesystem::path folder = scratch_folder();
  for (const std::filesystem::path name :
       {"raid/tiles.tsj", "raid/things.tsj", "raid/tiles.png", "hop/lesson-tiles.png"}) {
    rb::write_file(folder / name.filename(), asset(name.string()));
  }
  rb::write_file(folder / "t.bmp", file_of(bmp({"mr.#", "# #r"})));
  rb::write_file(folder / "t.tsx", file_of(R"(<tileset name="t" tilewidth="2" tileheight="2">
    <image source="t.bmp"/><tile id="0" class="barrel"/></tileset>)"));
  rb::write_file(folder / "t.tx", file_of(R"(<template><tileset firstgid="1" source="t.tsx"/>
    <object gid="1" width="2" height="2"/></template>)"));
}

Seeds tiled_seeds() {
  Seeds seeds{asset("raid/1-gatehouse.tmj"), asset("hop/lesson.tmj")};
  for (const std::string data :
       {"<data encoding='csv'>0,0,0,2147483649</data>", "<data><tile/><tile/><tile/><tile gid='2'/></data>",
        "<data encoding='base64'>AAAAAAAAAAAAAAAAAQAAgA==</data>",
        "<data encoding='base64' compression='zlib'>eJxjZIAAJiBmZmBoAAAAvACH</data>"}) {
    seeds.push_back(
        file_of(R"(<map orientation="orthogonal" width="2" height="2" tilewidth="2" tileheight="2">
<properties><property name="title" value="A"/></properties><tileset firstgid="3" source="t.tsx"/>
<tileset firstgid="1" tilewidth="2" tileheight="2" margin="0" spacing="0" objectalignment="center">
<image source="t.bmp"/><tile id="0"><animation><frame tileid="1" duration="9"/></animation></tile></tileset>
<group offsetx="0"><layer name="walls" parallaxx="1">)" +
                data + R"(</layer></group><objectgroup>
<object type="start" x="1" y="1" rotation="90"/><object name="exit" x="3" y="1"/>
<object template="t.tx" x="0" y="4"/></objectgroup></map>)"));
  }
  return seeds;
}

Seeds font_seeds() {
  const std::string sheet = bmp({"m#m m.#m", " #  #.# ", " #   .# "});
  return {file_of("\n" + sheet), file_of("aЖé€\n" + sheet)};
}

Seeds course_seeds() {
  std::vector<std::string_view> rows(24, "..############..");
  rows[4] = "................";
  rows[12] = "....rrrr...rr...";
  rows[18] = "#.#.#.#.#.#.#.#.";
  return {file_of(bmp(rows)), asset("bounce/levels/Floes.png")};
}

}  // namespace fuzz
