#include "modes/ride/ride.hpp"

#include "modes/ride/bot.hpp"
#include "modes/ride/view.hpp"

namespace game::ride {
namespace {

using rb::Key;

constexpr std::array bindings{Binding{Key::left, steer_left},   Binding{Key::right, steer_right},
                              Binding{Key::up, strike},         Binding{Key::d, strike_lane},
                              Binding{Key::f, strike_lane + 1}, Binding{Key::space, strike_lane + 2},
                              Binding{Key::j, strike_lane + 3}, Binding{Key::k, strike_lane + 4}};

constexpr std::array hints{KeyHint{"← →", "steer"}, KeyHint{"↑", "strike on the line"},
                           KeyHint{"D F Space J K", "both at once"}};

std::unique_ptr<World> build(const Outline& outline) {
  return make_world<Level, State, Bot, View>(build_level(outline));
}

}  // namespace

const Mode mode{"ride", 1, bindings, hints, build};

}  // namespace game::ride
