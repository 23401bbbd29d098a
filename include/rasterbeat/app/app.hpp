#pragma once

#include <functional>
#include <memory>
#include <optional>
#include <span>
#include <string>

#include "rasterbeat/core/random.hpp"
#include "rasterbeat/gfx/display.hpp"
#include "rasterbeat/runtime/input.hpp"

namespace rb {

class SoundSource;

struct AppOptions {
  std::string title = "Rasterbeat";
  Size size{320, 180};                ///< Of the screen, which the window enlarges. Up to 8192 a side.
  Display display = Display::rgb565;  ///< Any other has its own size, and dithers each frame to its colours.
  const Palette* palette = nullptr;   ///< In place of the display's own.
  int frame_cap = 0;                  ///< Frames a second. 0 follows the monitor.
  bool full_screen = false;
  bool escape_quits = true;
  bool wants_mouse = false;  ///< Hides the pointer, and reports its motion without end.
  bool wants_text = false;   ///< For `typed`.
};

/// A whole program's screen, input and time. Its command line can also run it without a window, film it, and
/// save or play a replay: try `--help`.
///
/// A replay is exact if the program takes its time, input and chance only from its App and its Music.
/// Once there is an App, an exception that nothing catches is printed as one line, and the exit status is 1.
class App {
 public:
  /// Throws if the command line is wrong.
  App(int argc, const char* const* argv, AppOptions options = {});
  App(const App&) = delete;
  App& operator=(const App&) = delete;
  ~App();

  /// Calls `frame` for each frame, until the window is closed or `quit` is called. In a browser it never
  /// returns.
  void run(const std::function<void()>& frame);
  /// Makes this frame the last.
  void quit();

  /// They may change at any time. A screen of another size starts black.
  AppOptions& options();
  /// A word of the command line that is no option. Empty if there are not so many.
  std::string argument(int index = 0) const;

  /// It keeps its pixels from frame to frame. Drawing functions also take the App itself.
  Surface& screen();
  operator Canvas() { return screen(); }
  int width() const;
  int height() const;

  /// Seconds since the first frame, and since the last. A longer gap than 1/4 s counts as 1/4 s.
  double time() const;
  double delta() const;
  /// `time` as a tilemap takes it.
  std::chrono::milliseconds milliseconds() const;
  /// How many ticks of a steady rate fell in this frame: `for (int n = app.ticks(50); n > 0; --n) step();`
  int ticks(double per_second) const;
  /// Seeded anew for each run in a window, and alike for each without.
  Random& random();

  /// Keys, mouse buttons and gamepads alike. A tap that is shorter than a frame is down for that frame.
  bool down(Key key) const;
  bool pressed(Key key) const;
  bool released(Key key) const;
  /// How long before this frame `key` was pressed, if it was since the last.
  std::optional<HostTime> press_age(Key key) const;
  /// From the arrow keys, WASD or a gamepad: each of x and y is -1, 0 or 1.
  Point direction() const;

  /// In the screen's pixels. It may be outside.
  Point mouse() const;
  /// Of Key::mouse_wheel or Key::mouse_sideways, since the last frame.
  int motion(Key axis) const;
  /// UTF-8 that was typed or pasted since the last frame.
  std::string typed() const;
  /// The path of a file that was dropped on the window since the last frame.
  std::optional<std::string> dropped() const;
  /// All that happened since the last frame, in order, on the clock of `time`.
  std::span<const HostEvent> events() const;

  /// A Music does this itself. Throws if there is a source already, or `run` has begun.
  void attach(SoundSource& source);
  /// Not during `run`.
  void detach();

 private:
  struct State;
  std::unique_ptr<State> state_;
};

}  // namespace rb
