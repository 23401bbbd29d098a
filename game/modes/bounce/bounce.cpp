#include "modes/bounce/bounce.hpp"

#include "modes/bounce/bot.hpp"
#include "modes/bounce/route.hpp"
#include "modes/bounce/song_view.hpp"
#include "modes/bounce/trial_view.hpp"

namespace game::bounce {
namespace {

using namespace std::string_view_literals;
using rb::Key;

constexpr std::array bindings{Binding{Key::left, steer_left},      Binding{Key::right, steer_right},
                              Binding{Key::mouse_sideways, slide}, Binding{Key::up, accelerate},
                              Binding{Key::down, brake},           Binding{Key::space, jump},
                              Binding{Key::a, switch_auto_jump}};

constexpr std::array actions{Action{steer_left, "left", Key::pad_left},
                             Action{steer_right, "right", Key::pad_right},
                             Action{accelerate, "faster", Key::pad_up, Key::pad_right_trigger},
                             Action{brake, "slower", Key::pad_down, Key::pad_left_trigger},
                             Action{jump, "jump", Key::pad_a},
                             Action{switch_auto_jump, "auto-jump", Key::pad_y}};

constexpr std::array hints{KeyHint{"left right Mouse", "steer"}, KeyHint{"Land on", "the bull's-eyes"}};
constexpr std::array trial_hints{KeyHint{"faster slower", "speed"}, KeyHint{"left right", "steer"},
                                 KeyHint{"jump", "jump"}, KeyHint{"auto-jump", "auto-jump"}};

constexpr std::array extensions{".png"sv, ".bmp"sv};
constexpr std::array courses{"bounce/levels/Floes.png"sv, "bounce/levels/Mirage.png"sv,
                             "bounce/levels/Boardwalk.png"sv, "bounce/levels/Thicket.png"sv,
                             "bounce/levels/Stratosphere.png"sv};

std::unique_ptr<World> build(const Outline& outline) {
  if (outline.is_map()) return make_world<Course, Trial, TrialBot, TrialView>(Course(outline.map));
  return make_world<Level, State, Bot, SongView>(build_level(outline));
}

}  // namespace

const Mode mode{.name = "bounce",
                .rules_version = 1,
                .bindings = bindings,
                .hints = hints,
                .build = build,
                .sounds = sound_names,
                .hit_sound = sound_names[land_sound],
                .maps = {extensions, courses, trial_hints, read_course, course_faults, "Time trials"},
                .actions = actions,
                .summary = "The ball bounces on the notes. Steer it onto every pad."};

}  // namespace game::bounce
