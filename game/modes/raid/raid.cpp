#include "modes/raid/raid.hpp"

#include "modes/raid/bot.hpp"
#include "modes/raid/map_file.hpp"
#include "modes/raid/view.hpp"

namespace game::raid {
namespace {

using namespace std::string_view_literals;
using rb::Key;

constexpr std::array<Binding, 15> bindings{{{Key::w, walk_forward},
                                            {Key::up, walk_forward},
                                            {Key::s, walk_back},
                                            {Key::down, walk_back},
                                            {Key::a, strafe_left},
                                            {Key::d, strafe_right},
                                            {Key::left, turn_left},
                                            {Key::right, turn_right},
                                            {Key::mouse_sideways, aim},
                                            {Key::space, use_slot},
                                            {Key::mouse_left, use_slot},
                                            {Key::q, next_slot},
                                            {Key::g, throw_grenade},
                                            {Key::mouse_right, throw_grenade},
                                            {Key::e, use_health}}};

constexpr std::array actions{Action{walk_forward, "forward", Key::pad_up},
                             Action{walk_back, "back", Key::pad_down},
                             Action{strafe_left, "step-left", Key::pad_left_shoulder},
                             Action{strafe_right, "step-right", Key::pad_right_shoulder},
                             Action{turn_left, "turn-left", Key::pad_left, Key::pad_look_left},
                             Action{turn_right, "turn-right", Key::pad_right, Key::pad_look_right},
                             Action{use_slot, "fire", Key::pad_a, Key::pad_right_trigger},
                             Action{next_slot, "select", Key::pad_b},
                             Action{throw_grenade, "grenade", Key::pad_x, Key::pad_left_trigger},
                             Action{use_health, "heal", Key::pad_y}};

constexpr std::array hints{KeyHint{"forward step-left back step-right", "move"},
                           KeyHint{"Mouse turn-left turn-right", "aim"},
                           KeyHint{"Click fire", "fire as the ring closes"}, KeyHint{"select", "select"}};
constexpr std::array map_hints{hints[0], hints[1], KeyHint{"Click fire", "use"}, hints[3],
                               KeyHint{"grenade", "grenade"}};

// In the order of Sound.
constexpr std::array sounds{"raid-fork"sv,  "raid-horn"sv,    "raid-organ"sv, "raid-spark"sv,
                            "raid-wound"sv, "raid-death"sv,   "raid-blast"sv, "raid-bolt"sv,
                            "raid-swing"sv, "raid-arrival"sv, "raid-door"sv,  "raid-click"sv};

constexpr std::array extensions{".tmx"sv, ".tmj"sv, ".json"sv};
constexpr std::array campaign{"raid/1-gatehouse.tmj"sv, "raid/2-library.tmj"sv, "raid/3-glasshouse.tmj"sv,
                              "raid/4-boiler-room.tmj"sv, "raid/5-great-organ.tmj"sv};

std::unique_ptr<World> build(const Outline& outline) {
  return make_world<Level, State, Bot, View>(build_level(outline));
}

}  // namespace

const Mode mode{.name = "raid",
                .rules_version = 2,
                .bindings = bindings,
                .hints = hints,
                .build = build,
                .sounds = sounds,
                .hit_sound = "raid-hit",
                .maps = {extensions, campaign, map_hints, read_map, map_faults, "Campaign", true},
                .actions = actions,
                .summary = "The song is a maze. Shoot its guards in time, find the key and get out.",
                .overtime = 10min};

}  // namespace game::raid
