#include "modes/hop/hop.hpp"

#include "modes/hop/bot.hpp"
#include "modes/hop/view.hpp"

namespace game::hop {
namespace {

constexpr std::array bindings{Binding{rb::Key::up, jump}, Binding{rb::Key::down, duck},
                              Binding{rb::Key::x, strike}};
constexpr std::array hints{KeyHint{"↑", "jump"}, KeyHint{"↓", "duck"}, KeyHint{"X", "strike"}};

std::unique_ptr<World> build(const Outline& outline) {
  return make_world<Level, State, Bot, View>(build_level(outline));
}

}  // namespace

const Mode mode{.name = "hop",
                .rules_version = 1,
                .bindings = bindings,
                .hints = hints,
                .build = build,
                .display = rb::Display::cpc};

}  // namespace game::hop
