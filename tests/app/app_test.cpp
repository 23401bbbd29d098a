#include <cmath>

#include "app/headless.hpp"
#include "rasterbeat/app/shorthand.hpp"
#include "rasterbeat/gfx/shapes.hpp"
#include "rasterbeat/io/file.hpp"
#include "rasterbeat/io/image.hpp"
#include "support/files.hpp"
#include "support/folder.hpp"

namespace rb {
namespace {

using testing::ElementsAre;

TEST(App, RunsSixtyFramesASecondWithNoWindow) {
  App app = headless({"--seconds", "2"});
  int frames = 0, ticks = 0;
  double sum = 0;
  app.run([&] {
    EXPECT_NEAR(app.time(), frames / 60.0, 1e-8);
    EXPECT_EQ(app.ticks(60), frames++ == 0 ? 0 : 1);
    ticks += app.ticks(50);
    sum += app.delta();
  });
  EXPECT_EQ(frames, 120);
  EXPECT_EQ(ticks, 99);
  EXPECT_NEAR(sum, 119 / 60.0, 1e-8);
}

TEST(App, TellsPressesHoldsAndTapsApart) {
  App app = headless({"--press", "left@0.01-0.04", "--press=Pad Up@0.06", "--press", "Esc@0.09"});
  std::vector<std::string> frames;
  app.run([&] {
    const Point way = app.direction();
    frames.push_back(std::to_string(way.x) + " " + std::to_string(way.y) +
                     (app.pressed(Key::left) ? " pressed" : "") +
                     (app.released(Key::left) ? " released" : ""));
  });
  EXPECT_THAT(frames, ElementsAre("0 0", "-1 0 pressed", "-1 0", "0 0 released", "0 -1", "0 0"));
}

TEST(App, KeepsItsArgumentsApartFromItsOptions) {
  const App app = headless({"a.mid", "--seed", "3", "b", "--", "--record"});
  EXPECT_THAT(
      (std::vector{app.argument(), app.argument(1), app.argument(2), app.argument(3), app.argument(-1)}),
      ElementsAre("a.mid", "b", "--record", "", ""));
}

TEST(App, NamesWhatIsWrongWithItsCommandLine) {
  const auto with = [](const std::vector<std::string>& words) { return [=] { headless(words).run([] {}); }; };
  EXPECT_THAT(with({"a", "--fast"}), is_refused("--fast: there is no such option"));
  EXPECT_THAT(with({"-xy"}), is_refused("-xy: there is no such option"));
  EXPECT_THAT(with({"--record"}), is_refused("--record: this option needs a value"));
  EXPECT_THAT(with({"--record", "a.avi"}), is_refused("must end in .png, .gif or .mp4"));
  EXPECT_THAT(with({"--record", ""}), is_refused("needs a value"));
  for (const char* seconds : {"nan", "-1", "1e99", "2s"})
    EXPECT_THAT(with({"--seconds", seconds}), is_refused("seconds from 0"));
  for (const char* press : {"Space", "Nose@1", "@1"})
    EXPECT_THAT(with({"--press", press}), is_refused("a key's name"));
  EXPECT_THAT(with({"--press", "A@2-1"}), is_refused("let go before"));
  EXPECT_THAT(with({"--seed", "1.5"}), is_refused("whole number"));
  EXPECT_THAT([] { headless({}, {.size = {0, 10}}).screen(); }, is_refused("from 1 to 8192"));
}

TEST(App, RecordsItsLastFrameInTheDisplaysColours) {
  const test::ScratchFolder folder;
  App app = headless({"--record", folder.path / "a.PNG", "--seconds", "1"});
  app.run([&] {
    if (app.time() > 0.5) app.options().display = Display::mono;
    fill_rect(app, {app.width() - 2, 0, 2, 1}, rgb(0xFFFFFA));
    fill_rect(app, {0, 1, 64, 1}, rgb(0xFF0000));
  });
  const Sprite image = load_image(folder.path / "a.PNG");
  ASSERT_EQ(image.size(), (Size{640, 480}));
  EXPECT_THAT(std::span(image.pixels().view().row(0) + 637, 3), ElementsAre(black, white, white));
  EXPECT_THAT(std::span(image.pixels().view().row(1), 64), testing::Each(testing::AnyOf(black, white)));
}

class AppReplay : public testing::Test {
 protected:
  // Gives all that the program saw.
  static std::vector<std::string> wander(const std::vector<std::string>& words, Color ink = white) {
    App app = headless(words);
    std::vector<std::string> seen{app.argument(), std::to_string(app.random().next())};
    app.run([&] {
      seen.push_back(std::to_string(app.time()) + " " +
                     std::to_string(app.press_age(Key::a).value_or(-1s).count()));
      if (app.down(Key::a)) fill_circle(app, {app.random().below(320), 90}, 3, ink);
    });
    return seen;
  }

  test::ScratchFolder folder_;
  const std::string file_ = folder_.path / "replay";
  const std::vector<std::string> first_ =
      wander({"wörd", "--seed", "77", "--press", "A@0.255-0.3", "--seconds", "0.5", "--save-replay", file_});
};

TEST_F(AppReplay, GivesTheProgramTheSameAgain) {
  EXPECT_EQ(first_.size(), 32U);
  EXPECT_EQ(wander({"--replay", file_}), first_);
}

TEST_F(AppReplay, SaysWhenThePictureFirstDiffers) {
  EXPECT_THAT(
      [&] {
        wander({"--replay", file_}, rgb(0xFF0000));
      },
      is_refused("differs from the saved one at 0.267 s"));
}

TEST_F(AppReplay, RefusesEveryCutAndEveryChangedByte) {
  const std::vector<std::uint8_t> whole = test::bytes_of(file_);
  for (std::size_t at = 0; at < whole.size(); at += at < 40 ? 1 : 37) {
    std::vector<std::uint8_t> changed = whole;
    changed[at] ^= 4;
    for (const Bytes bytes : {Bytes(changed), Bytes(whole).first(at)}) {
      write_file(file_, bytes);
      EXPECT_THROW(headless({"--replay", file_}), Error) << at;
    }
  }
}

TEST_F(AppReplay, OverwritesNoOtherKindOfFile) {
  write_file(file_, as_bytes("MThd"));
  EXPECT_THAT([&] { wander({"--save-replay", file_}); }, is_refused("not overwritten"));
  EXPECT_EQ(as_text(test::bytes_of(file_)), "MThd");
}

TEST_F(AppReplay, KeepsTheFrameThatFailed) {
  const auto fail = [](const std::vector<std::string>& words) {
    return [=] {
      App app = headless(words);
      app.run([&] {
        if (app.pressed(Key::x)) throw Error("at " + std::to_string(app.time()));
      });
    };
  };
  EXPECT_THAT(fail({"--press", "X@1", "--save-replay", file_}), is_refused("at 1.0000"));
  EXPECT_THAT(fail({"--replay", file_}), is_refused("at 1.0000"));
}

TEST(AppFormat, TheFirstReplayFormatKeepsOpening) {
  App app = headless({"--replay", test::project_path("tests/app/format-1.replay")}, {.size = {4, 4}});
  std::vector<double> presses;
  app.run([&] {
    if (const auto age = app.press_age(Key::space)) presses.push_back(app.time() - to_seconds(*age));
  });
  EXPECT_EQ(app.argument(), "song.mid");
  EXPECT_EQ(app.random().state, 5U);
  EXPECT_THAT(presses, ElementsAre(testing::DoubleNear(0.025, 1e-9)));
}

TEST(Shorthand, RoundsEdgesAndIsSafe) {
  EXPECT_EQ(point(1.5, -1.6), (Point{2, -2}));
  EXPECT_EQ(rect(0.4, 0.6, 1.2, 1.2), (Rect{0, 1, 2, 1}));
  EXPECT_EQ(rect(-INFINITY, NAN, 1e300, 1).height, 0);
  EXPECT_THAT((std::vector{hue(0, 1), hue(1 / 6.0, 1), hue(4 / 3.0, 1), hue(-1 / 3.0, 1), hue(0.3, 0),
                           hue(0, 1, 0.5)}),
              ElementsAre(rgb(0xFF0000), rgb(0xFFFF00), rgb(0x00FF00), rgb(0x0000FF), white, rgb(0x800000)));
  EXPECT_THAT((std::vector{between(black, white, -1), between(black, white, 0.5), between(black, white, 9)}),
              ElementsAre(black, rgb(0x7F7F7F), white));
}

}  // namespace
}  // namespace rb
