#include <cmath>

#include "menu/page.hpp"
#include "menu/screens.hpp"
#include "modes/modes.hpp"

namespace game {
namespace {

using rb::rgb;

// A bar of light, brightest along its middle, as old machines made by changing a colour on each scanline.
void draw_raster_bar(const Pen& pen, int middle, rb::Color color) {
  constexpr int reach = 5;
  for (int line = -reach; line <= reach; ++line) {
    const int depth = std::abs(line);
    const rb::Color lit =
        depth == 0 ? rb::mix(color, pen.inks.text, 150) : rb::mix(color, pen.inks.shade, depth * 38);
    rb::fill_rect(pen.frame, {0, middle + line, pen.frame.width, 1}, {lit, 10 + 6 * depth});
  }
}

void draw_logo(const Pen& pen, rb::Rect area, double seconds, float pulse) {
  constexpr std::string_view name = "RASTERBEAT";
  constexpr std::array bars{rgb(0x7A48E8), rgb(0x2C9CF4), rgb(0x2CE8C8), rgb(0xFF5FA8), rgb(0xFF9A3C)};
  constexpr std::array face{rgb(0xFFFFFF), rgb(0xC8F6FF), rgb(0x7CDCFF), rgb(0x3C8CF0),
                            rgb(0xFFE762), rgb(0xFFA23C), rgb(0xFF5F7E)};
  rb::TextStyle style{.font = &rb::large_font(), .align = rb::Align::centre};
  style.scale =
      std::clamp(std::min((area.width - 20) / rb::measure_text(name, style).width, area.height / 30), 1, 4);
  const int middle = area.y + area.height / 2;
  for (std::size_t bar = 0; bar < bars.size(); ++bar) {
    const double swing = std::sin(1.3 * seconds + 0.62 * static_cast<double>(bar));
    draw_raster_bar(pen, middle + static_cast<int>(swing * 12 * style.scale), bars[bar]);
  }

  const rb::Point at{area.x + area.width / 2,
                     middle - 11 * style.scale - static_cast<int>(pulse * pulse * 4)};
  style.color = pen.inks.shade;
  style.outline = pen.inks.shade;
  rb::draw_text(pen.frame, name, {at.x + style.scale, at.y + 2 * style.scale}, style);
  rb::draw_text(pen.frame, name, at, style);
  style.outline.reset();
  // Capitals start 4 pixels down their line, and each colour takes 2 of their 14.
  int y = at.y + 4 * style.scale;
  for (const rb::Color color : face) {
    style.color = color;
    rb::draw_text(rb::Canvas(pen.frame, {0, y, pen.frame.width, 2 * style.scale}), name, at, style);
    y += 2 * style.scale;
  }
}

std::vector<Row> title_rows(Lobby& lobby) {
  std::vector<Row> rows{{.label = "Songs", .choose = [&lobby] { open_songs(lobby); }}};
  for (const Mode* mode : all_modes()) {
    if (mode->maps.bundled.empty()) continue;
    rows.push_back({.label = std::string(mode->maps.title),
                    .value = capitalised(mode->name),
                    .choose = [&lobby, mode] { open_maps(lobby, *mode); }});
  }
  rows.push_back({.label = "Settings", .choose = [&lobby] { open_settings(lobby); }});
  rows.push_back({.label = "About", .choose = [&lobby] { open_about(lobby); }});
  if (lobby.options.can_quit)
    rows.push_back({.label = "Quit", .choose = [&lobby] { lobby.screens.clear(); }});
  return rows;
}

// Rows under the logo, with a few words between.
class Title final : public Page {
 public:
  Title(Lobby& lobby, std::string_view name, std::string_view words,
        std::function<std::vector<Row>()> make_rows)
      : Page(lobby, name, std::move(make_rows)), words_(words) {
    choices.set({});
    large_rows = true;
  }

  void refresh() override {
    Page::refresh();
    lobby_.backdrop.follow_with(parade());
  }

  void draw(const Pen& pen, rb::Rect area) override {
    const int logo_height = std::min(area.height * 9 / 25, 170);
    const double seconds =
        lobby_.settings.reduced_motion ? 0.6 : std::chrono::duration<double>(lobby_.now).count();
    draw_logo(pen, {area.x, area.y, area.width, logo_height}, seconds, lobby_.backdrop.pulse());
    // Where there is room, the rows stand aside and let the bot be seen.
    const int width = std::min(area.width >= 600 ? 230 : 270, area.width - 16);
    const int left = area.width >= 600 ? (area.width / 2 - width - 60) / 2 : (area.width - width) / 2;
    const int words_height = pen.wrapped_height(words_, width - 16) + 10;
    pen.write_wrapped(words_, draw_panel(pen, {left, logo_height, width, words_height}), pen.inks.cool);
    const int top = logo_height + words_height + 1;
    draw_rows(pen, {left, top, width, area.height - top - 8});
  }

 private:
  std::string_view words_;
};

}  // namespace

void open_title(Lobby& lobby) {
  lobby.open(std::make_shared<Title>(lobby, "Title", "Drop in any MIDI or tracker song.",
                                     [&lobby] { return title_rows(lobby); }));
}

void open_welcome(Lobby& lobby) {
  const auto leave = [&lobby] {
    lobby.save_settings(true);
    lobby.back();
  };
  const auto calibrate = [&lobby, leave] {
    leave();
    start_calibration(lobby);
  };
  const auto screen = std::make_shared<Title>(
      lobby, "Welcome",
      "Speakers and screens lag, and wireless headphones most of all. Tap along for half a minute, and every "
      "note will be exactly in time.",
      [=] {
        return std::vector<Row>{{.label = "Calibrate", .choose = calibrate},
                                {.label = "Not now", .choose = leave}};
      });
  screen->choices.set({{rb::Key::escape, rb::Key::pad_b, "Not now", leave}});
  lobby.open(screen);
}

void open_about(Lobby& lobby) {
  lobby.open(std::make_shared<Page>(lobby, "About", [] {
    std::vector<Row> rows{{"Rasterbeat", RASTERBEAT_VERSION,
                           "Any MIDI or tracker song becomes a level. Every target is a real note, and the "
                           "tune drops out when you miss. "
                           "Every pixel is drawn in software."}};
    for (const Mode* mode : all_modes())
      rows.push_back({capitalised(mode->name), "Mode", std::string(mode->summary)});
    rows.push_back(
        {"Ideas", "",
         "It grew from Level Shift, JumpyBall, the LPRS2 raycaster, and lessons on the Amstrad CPC. "
         "None of their code, art or music is used."});
    rows.push_back({"Credits", "",
                    "MIDI is played by FluidSynth, with Frank Wen's FluidR3 or Tim Brechbill's TimGM6mb. XM, "
                    "S3M and IT are "
                    "played by libxmp. The Endesga 16 palette is by ENDESGA."});
    rows.push_back({"Licence", "MIT", "The code, art, fonts and music are free to use, change and share."});
    return rows;
  }));
}

}  // namespace game
