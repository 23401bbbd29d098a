#include <fcntl.h>
#include <sys/stat.h>
#include <unistd.h>

#include <csignal>
#include <utility>

#include "host/script.hpp"
#include "support/folder.hpp"

namespace rb {
namespace {

using testing::ElementsAre;
using testing::Field;
using testing::HasSubstr;

auto with_key(Key key) { return Field(&HostEvent::key, key); }
auto with_text(const auto& text) { return Field(&HostEvent::text, text); }

SDL_Event press(SDL_Scancode position, SDL_Keycode label, Uint16 modifiers = 0, Uint8 repeat = 0) {
  return {.key = {.type = SDL_KEYDOWN,
                  .state = SDL_PRESSED,
                  .repeat = repeat,
                  .keysym = {position, label, modifiers}}};
}

using HostInput = Script;

TEST_F(HostInput, KeysGoByPositionAndDoNotRepeat) {
  then([] {
    push(press(SDL_SCANCODE_W, SDLK_z));  // As on a French keyboard.
    push(press(SDL_SCANCODE_W, SDLK_z, 0, 1));
  });
  run();
  EXPECT_THAT(seen(Kind::key_down), ElementsAre(with_key(Key::w)));
}

TEST_F(HostInput, PastesOnlyWhileTextIsWanted) {
  then([] {
    SDL_SetClipboardText(" Привет\x1b!\r\n");
    push(press(SDL_SCANCODE_V, SDLK_v, KMOD_LCTRL));
  });
  then([&] { picture.wants_text = true; });
  then([] {
    push({.text = {.type = SDL_TEXTINPUT, .text = "é"}});
    push(press(SDL_SCANCODE_V, SDLK_v, KMOD_LCTRL));
  });
  run();
  EXPECT_THAT(seen(Kind::text), ElementsAre(with_text("é"), with_text("Привет !")));
}

TEST_F(HostInput, ReportsDrops) {
  // NOLINTBEGIN(clang-analyzer-unix.Malloc): whoever takes a drop frees its text.
  then([] {
    push({.drop = {.type = SDL_DROPFILE, .file = SDL_strdup("/songs/a b.mid ")}});
    push({.drop = {.type = SDL_DROPTEXT, .file = SDL_strdup("http://localhost/a.mod\r\n")}});
  });
  // NOLINTEND(clang-analyzer-unix.Malloc)
  run();
  EXPECT_THAT(seen(Kind::drop),
              ElementsAre(with_text("/songs/a b.mid "), with_text("http://localhost/a.mod")));
}

TEST_F(HostInput, ThePointerIsInThePicturesPixels) {
  then([] { SDL_SetWindowSize(window(), 600, 300); });  // A zoom of 10, between bars of 100.
  then([] {
    push({.button = {.type = SDL_MOUSEBUTTONDOWN,
                     .button = SDL_BUTTON_LEFT,
                     .state = SDL_PRESSED,
                     .x = 139,
                     .y = 299}});
    push({.motion = {.type = SDL_MOUSEMOTION, .x = 99, .y = 0, .xrel = -40}});
    push({.wheel = {.type = SDL_MOUSEWHEEL, .y = -2}});
  });
  run();
  EXPECT_THAT(seen(Kind::key_down), ElementsAre(Field(&HostEvent::pointer, Point{3, 29})));
  const std::vector motions = seen(Kind::motion);
  ASSERT_THAT(motions, ElementsAre(with_key(Key::mouse_sideways), with_key(Key::mouse_wheel)));
  EXPECT_EQ(motions[0].pointer, (Point{-1, 0}));
  EXPECT_EQ(motions[0].amount, -40);
  EXPECT_EQ(motions[1].amount, 2);
}

TEST_F(HostInput, AGamepadMayComeAndGoAtAnyTime) {
  int device = -1;
  SDL_Joystick* pad = nullptr;
  then([&] {
    device = SDL_JoystickAttachVirtual(SDL_JOYSTICK_TYPE_GAMECONTROLLER, SDL_CONTROLLER_AXIS_MAX,
                                       SDL_CONTROLLER_BUTTON_MAX, 0);
    pad = SDL_JoystickOpen(device);
  });
  then([] {});
  then([&] { SDL_JoystickSetVirtualButton(pad, SDL_CONTROLLER_BUTTON_A, SDL_PRESSED); });
  until_there_is(Kind::key_down);
  for (const Sint16 travel : {-20000, -15000, -17000, -15000}) {  // A trembling thumb.
    then([&, travel] { SDL_JoystickSetVirtualAxis(pad, SDL_CONTROLLER_AXIS_LEFTX, travel); });
  }
  then([&] { SDL_JoystickDetachVirtual(device); });
  until_there_is(Kind::key_up, 2);
  run();
  EXPECT_THAT(seen(Kind::key_down), ElementsAre(with_key(Key::pad_a), with_key(Key::pad_left)));
  EXPECT_THAT(seen(Kind::key_up),
              testing::UnorderedElementsAre(with_key(Key::pad_a), with_key(Key::pad_left)));
}

using HostWindow = Script;

TEST_F(HostWindow, FollowsItsOptionsLive) {
  until([&] { return block == 256; });
  then([&] { options = {.title = "Другое", .audio_buffer = 1000, .frame_cap = 200, .full_screen = true}; });
  until([&] { return block == 1024; });
  then([&] {
    EXPECT_STREQ(SDL_GetWindowTitle(window()), "Другое");
    EXPECT_NE(SDL_GetWindowFlags(window()) & SDL_WINDOW_FULLSCREEN, 0U);
    options.full_screen = false;
  });
  then([] { EXPECT_EQ(SDL_GetWindowFlags(window()) & SDL_WINDOW_FULLSCREEN, 0U); });
  run();
  EXPECT_THAT(seen(Kind::notice), testing::IsEmpty());
}

TEST_F(HostWindow, IsSharpAgainAfterShrinkingToNothing) {
  for (int i = 0; i < 40 * 30; ++i) pixels.view().pixels[i] = (i + i / 40) % 2 == 0 ? 0xFFFF : 0;
  for (const Size size : {Size{1, 1}, Size{1, 700}, Size{700, 1}, Size{120, 90}}) {
    then([=] { SDL_SetWindowSize(window(), size.width, size.height); });
    until([=, this] { return seen(Kind::resize).back().size == size; });
  }
  then([] {
    std::vector<std::uint32_t> shown(std::size_t{120} * 90);
    ASSERT_EQ(
        SDL_RenderReadPixels(SDL_GetRenderer(window()), nullptr, SDL_PIXELFORMAT_XRGB8888, shown.data(), 480),
        0);
    for (int i = 0; i < 120 * 90; ++i) {
      ASSERT_EQ(shown[i] & 0xFFFFFF, (i % 120 / 3 + i / 120 / 3) % 2 == 0 ? 0xFFFFFFU : 0) << i;
    }
  });
  run();
  EXPECT_EQ(events.front().kind, Kind::resize);
}

TEST_F(HostWindow, SurvivesAnEmptyPicture) {
  picture.pixels = {};
  then([&] { picture.pixels = pixels; });
  then([&] { picture.pixels = {}; });
  until_more_is_mixed();
  run();
}

TEST_F(HostWindow, CtrlCAsksToQuit) {
  std::signal(SIGINT, SIG_DFL);  // A shell's background job starts with it ignored.
  then([] { std::raise(SIGINT); });
  until_there_is(Kind::quit);
  run();
}

TEST_F(HostWindow, WakingFromASuspensionLosesTheFocus) {
  then([&] { events.clear(), std::raise(SIGCONT); });
  until_there_is(Kind::focus_lost);
  until_more_is_mixed();
  run();
  EXPECT_THAT(seen(Kind::notice), testing::IsEmpty());
}

// The device is a pipe, which stalls when it is full and vanishes when it is closed.
class HostSound : public Script {
 protected:
  HostSound() {
    mkfifo(pipe_.c_str(), 0600);
    reader_ = open(pipe_.c_str(), O_RDONLY | O_NONBLOCK);
    std::signal(SIGPIPE, SIG_IGN);
    SDL_setenv("SDL_AUDIODRIVER", "disk", 1);
    SDL_setenv("SDL_DISKAUDIOFILE", pipe_.c_str(), 1);
  }

  // Or the stalled device's buffer would hold up this process's exit.
  ~HostSound() override { unplug(); }

  void drain() const {
    for (std::array<char, 4096> bytes{}; read(reader_, bytes.data(), bytes.size()) > 0;) {
    }
  }

  void unplug() {
    unlink(pipe_.c_str());
    if (reader_ >= 0) close(std::exchange(reader_, -1));
  }

 private:
  test::ScratchFolder folder_;
  std::filesystem::path pipe_ = folder_.path / "device";
  int reader_ = -1;
};

TEST_F(HostSound, PlaysOnWithNoDevice) {
  SDL_setenv("SDL_AUDIODRIVER", "none", 1);
  until_more_is_mixed();
  then([] { push(press(SDL_SCANCODE_A, SDLK_a)); });
  until_there_is(Kind::key_down);
  run();
  EXPECT_THAT(seen(Kind::notice), ElementsAre(with_text(HasSubstr("no sound device"))));
}

TEST_F(HostSound, ComesBackAfterTheDeviceVanishes) {
  then([&] { unplug(); });
  until_there_is(Kind::notice);
  until_more_is_mixed();
  until_there_is(Kind::notice, 2);
  until_more_is_mixed();
  run();
  EXPECT_THAT(seen(Kind::notice),
              ElementsAre(with_text(HasSubstr("is gone")), with_text(HasSubstr("is back"))));
}

TEST_F(HostSound, PlaysOnThroughAStallAndEndsDuringOne) {
  until_there_is(Kind::notice);
  until_more_is_mixed();
  until([&] { return drain(), seen(Kind::notice).size() == 2; });
  until_there_is(Kind::notice, 3);
  run();
  EXPECT_THAT(seen(Kind::notice),
              ElementsAre(with_text(HasSubstr("stalled")), with_text(HasSubstr("is back")),
                          with_text(HasSubstr("stalled"))));
}

}  // namespace
}  // namespace rb
