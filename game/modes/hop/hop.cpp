#include "modes/hop/hop.hpp"

#include "modes/hop/bot.hpp"
#include "modes/hop/view.hpp"

namespace game::hop {
namespace {

constexpr std::array bindings{Binding{rb::Key::up, jump}, Binding{rb::Key::down, duck},
                              Binding{rb::Key::x, strike}};
constexpr std::array actions{game::Action{jump, "jump", rb::Key::pad_up, rb::Key::pad_y},
                             game::Action{duck, "duck", rb::Key::pad_down, rb::Key::pad_b},
                             game::Action{strike, "strike", rb::Key::pad_a, rb::Key::pad_x}};
constexpr std::array hints{KeyHint{"jump", "jump"}, KeyHint{"duck", "duck"}, KeyHint{"strike", "strike"}};

std::unique_ptr<World> build(const Outline& outline) {
  return make_world<Level, State, Bot, View>(build_level(outline));
}

}  // namespace

const Mode mode{.name = "hop",
                .rules_version = 1,
                .bindings = bindings,
                .hints = hints,
                .build = build,
                .display = rb::Display::cpc,
                .actions = actions,
                .summary = "Jump, duck and strike on the notes, or the hound catches you."};

}  // namespace game::hop
