#pragma once

#include <memory>
#include <optional>
#include <span>
#include <string_view>

#include "rasterbeat/gfx/display.hpp"
#include "rasterbeat/runtime/input.hpp"
#include "rules/judge.hpp"
#include "rules/outline.hpp"
#include "rules/skill.hpp"

namespace game {

class Pen;

struct ViewOptions {
  SongTime look_ahead = 1500ms;      ///< How long a target is in sight before it is due: 0.6 to 3 s.
  bool reduced_motion = false;       ///< No shake and no pulse.
  float pixel_aspect = 1;            ///< A pixel's width over its height.
  bool few_colours = false;          ///< The frame will be reduced to 16 colours or fewer, so keep it plain.
  std::span<const rb::Input> ghost;  ///< The inputs of the best run of this map, if there is one.
  int field_of_view = 66;            ///< Degrees across a 4:3 frame, for a first-person view: 50 to 110.
  bool colour_blind = false;         ///< Nothing that matters is told by red against green.
};

/// What a view gets beside its mode's state.
struct Moment {
  SongTime now{};      ///< Within a step of the state's time, but for the video offset. It may stand still.
  const Judge& judge;  ///< Its events are those since the last frame.
  const Pen& pen;      ///< For a mode's own readouts, in the HUD's type.
};

/// One level being played, whatever the mode. See `make_world`.
class World {
 public:
  virtual ~World() = default;

  /// Advances to `now` by one fixed step. `inputs` are those of that step, in order.
  virtual void step(SongTime now, std::span<const rb::Input> inputs, Judge& judge) = 0;

  /// Appends what the bot does during the step that ends at `now`.
  virtual void run_bot(SongTime now, Skill& skill, std::vector<rb::Input>& inputs) = 0;

  /// Loads what `draw` needs. Without it a world touches no file or pixel.
  virtual void open_view(const rb::Song& song, const ViewOptions& options) = 0;
  virtual void draw(rb::SurfaceView frame, const Moment& moment) = 0;

  /// The CPC colours of the frame just drawn, if its view has a `palette()` to choose them.
  virtual const rb::Palette* palette() const = 0;

  virtual void hash_fields(rb::Hasher& hasher) const = 0;
};

/// A key gives its control 1 and then 0. Key::mouse_sideways gives it pixels moved.
struct Binding {
  rb::Key key;
  int control;
};

/// A control that the player may give another key or button.
struct Action {
  int control;
  std::string_view name;                         ///< As in the settings file.
  rb::Key button, spare_button = rb::Key::none;  ///< On a gamepad.
};

/// A line of the help that a mode shows in its first seconds.
struct KeyHint {
  std::string_view keys;  ///< Each word that names an Action stands for the player's key.
  std::string_view action;
};

/// For a mode that also plays designed levels.
struct MapSupport {
  std::span<const std::string_view> extensions;  ///< In lower case, with the dot.
  std::span<const std::string_view> bundled;     ///< Asset names, in the order in which they unlock.
  std::span<const KeyHint> hints;
  Map (*read)(const std::string& path) = nullptr;            ///< Throws if the file is no such map.
  std::vector<std::string> (*faults)(const Map&) = nullptr;  ///< Why it cannot be finished.
  std::string_view title;                                    ///< Of the bundled ones, for the menu.
  bool has_difficulty = false;
};

struct Mode {
  std::string_view name;
  int rules_version;  ///< Raised whenever the same outline and inputs would play out differently.
  std::span<const Binding> bindings;
  std::span<const KeyHint> hints;
  std::unique_ptr<World> (*build)(const Outline&);  ///< The outline must outlive the world. Throws if its
                                                    ///< map, which may come from a replay, is unsound.
  std::span<const std::string_view> sounds;         ///< Names in assets/sounds, for Event::Kind::sound.
  std::string_view hit_sound;                       ///< In place of the usual ones.
  rb::Display display = rb::Display::rgb565;        ///< Unless the player asks for another.
  MapSupport maps;
  std::span<const Action> actions;
  std::string_view summary;  ///< For the menu.
  /// With any, a song is cleared only after Judge::finish, for which play goes on this long past its end.
  SongTime overtime{};
};

/// Joins a mode's four plain parts. `simulate(level, state, now, inputs, judge)` is found beside them, and
/// so is `first_state(level)` if the state depends on the level from the start.
template <class Level, class State, class Bot, class View>
std::unique_ptr<World> make_world(Level level) {
  class Parts final : public World {
   public:
    explicit Parts(Level built) : level_(std::move(built)) {
      if constexpr (requires { first_state(level_); }) state_ = first_state(level_);
    }

    void step(SongTime now, std::span<const rb::Input> inputs, Judge& judge) override {
      simulate(level_, state_, now, inputs, judge);
    }
    void run_bot(SongTime now, Skill& skill, std::vector<rb::Input>& inputs) override {
      bot_.play(level_, state_, now, skill, inputs);
    }
    void open_view(const rb::Song& song, const ViewOptions& options) override {
      view_.emplace(song, level_, options);
    }
    void draw(rb::SurfaceView frame, const Moment& moment) override { view_->draw(frame, state_, moment); }
    const rb::Palette* palette() const override {
      if constexpr (requires { view_->palette(); }) return view_->palette();
      return nullptr;
    }
    void hash_fields(rb::Hasher& hasher) const override { hasher.add(state_); }

   private:
    Level level_;
    State state_;
    Bot bot_;
    std::optional<View> view_;
  };
  return std::make_unique<Parts>(std::move(level));
}

}  // namespace game
