// The program's half of the browser's host. web/src/program.ts describes what passes between the halves.
#include "rasterbeat/host/window.hpp"

#include <emscripten/bind.h>

#include <algorithm>
#include <array>
#include <vector>

#include "rasterbeat/core/error.hpp"
#include "rasterbeat/core/text.hpp"
#include "rasterbeat/gfx/convert.hpp"

namespace rb {
namespace {

using emscripten::typed_memory_view;
using emscripten::val;

HostTime host_time(double milliseconds) {
  return std::chrono::round<HostTime>(std::chrono::duration<double, std::milli>(milliseconds));
}

template <class Value>
Value field(const val& object, const char* name) {
  const val value = object[name];
  return value.isUndefined() ? Value{} : value.as<Value>();
}

HostEvent event_from(const val& event) {
  using Kind = HostEvent::Kind;
  const auto kind = event["kind"].as<Kind>();
  const auto text = field<std::string>(event, "text");
  return {.time = host_time(field<double>(event, "time")),
          .kind = kind,
          .key = key_named(field<std::string>(event, "key")).value_or(Key::none),
          .amount = field<int>(event, "amount"),
          .pointer = {field<int>(event, "x"), field<int>(event, "y")},
          .size = {field<int>(event, "width"), field<int>(event, "height")},
          .text = kind == Kind::drop ? text : printable(text)};
}

class RunningProgram {
 public:
  RunningProgram(Program& program, WindowOptions options)
      : program_(&program), options_(std::move(options)) {}

  val frame(double now, const val& events) {
    events_.clear();
    for (const val& event : events) events_.push_back(event_from(event));
    const std::optional<Picture> picture = program_->frame(host_time(now), events_);
    if (!picture) return val::undefined();
    if (picture->window != nullptr) options_ = *picture->window;
    val shown = val::object();
    shown.set("rgba", rgba(picture->pixels));
    shown.set("width", picture->pixels.width);
    shown.set("height", picture->pixels.height);
    shown.set("shownWidth", picture->shown_size().width);
    shown.set("shownHeight", picture->shown_size().height);
    shown.set("wantsMouse", picture->wants_mouse);
    shown.set("wantsText", picture->wants_text);
    shown.set("caption", printable(picture->caption));
    shown.set("title", printable(options_.title));
    shown.set("audioBuffer", options_.audio_buffer);
    shown.set("frameCap", options_.frame_cap);
    shown.set("fullScreen", options_.full_screen);
    return shown;
  }

  val mix(int frames, double heard) {
    stereo_.resize(2 * frames);
    program_->mix(stereo_, host_time(heard));
    return val(typed_memory_view(stereo_.size(), stereo_.data()));
  }

 private:
  val rgba(ConstSurfaceView pixels) {
    wide_.resize(pixels.width * pixels.height);
    to_xrgb8888({wide_.data(), pixels.width, pixels.height, pixels.width}, pixels);
    for (std::uint32_t& pixel : wide_) pixel = __builtin_bswap32(pixel) >> 8 | 0xFF000000;
    return val(typed_memory_view(wide_.size(), wide_.data()));
  }

  Program* program_;
  WindowOptions options_;
  std::vector<HostEvent> events_;
  std::vector<std::uint32_t> wide_;
  std::vector<std::int16_t> stereo_;
};

EMSCRIPTEN_BINDINGS(rasterbeat_host) {
  using Kind = HostEvent::Kind;
  emscripten::enum_<Kind>("EventKind")
      .value("keyDown", Kind::key_down)
      .value("keyUp", Kind::key_up)
      .value("motion", Kind::motion)
      .value("focusLost", Kind::focus_lost)
      .value("text", Kind::text)
      .value("drop", Kind::drop)
      .value("resize", Kind::resize)
      .value("notice", Kind::notice);
  emscripten::class_<RunningProgram>("RunningProgram")
      .function("frame", &RunningProgram::frame)
      .function("mix", &RunningProgram::mix);
}

}  // namespace

std::string keycap_of(Key key) {
  return val::module_property("host").call<std::string>("keycap", std::string(name_of(key)));
}

void run_in_window(Program& program, const WindowOptions& options) {
  const val host = val::module_property("host");
  if (host["run"].isUndefined()) throw Error("there is no window here: open the web page instead");
  host.call<void>("run", RunningProgram(program, options));
  // The browser needs its thread back, and `program` may live on the caller's stack. Unlike an exception, a
  // trap leaves WebAssembly without running a destructor or moving the stack pointer. The host expects it.
  __builtin_trap();
}

}  // namespace rb
