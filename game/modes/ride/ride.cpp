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

constexpr std::array actions{Action{steer_left, "left", Key::pad_left},
                             Action{steer_right, "right", Key::pad_right},
                             Action{strike, "strike", Key::pad_a},
                             Action{strike_lane, "lane-1", Key::pad_left_trigger},
                             Action{strike_lane + 1, "lane-2", Key::pad_left_shoulder},
                             Action{strike_lane + 2, "lane-3", Key::pad_x},
                             Action{strike_lane + 3, "lane-4", Key::pad_right_shoulder},
                             Action{strike_lane + 4, "lane-5", Key::pad_right_trigger}};

constexpr std::array hints{KeyHint{"left right", "steer"}, KeyHint{"strike", "strike on the line"},
                           KeyHint{"lane-1 lane-2 lane-3 lane-4 lane-5", "or strike by lane"}};

std::unique_ptr<World> build(const Outline& outline) {
  return make_world<Level, State, Bot, View>(build_level(outline));
}

}  // namespace

const Mode mode{.name = "ride",
                .rules_version = 1,
                .bindings = bindings,
                .hints = hints,
                .build = build,
                .actions = actions,
                .summary = "Fly along the tune, and strike each gem as it meets the line."};

}  // namespace game::ride
