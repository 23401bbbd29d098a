#pragma once

#include <array>
#include <cstdint>
#include <string_view>

#include "rasterbeat/core/time.hpp"

// What song levels and time trials share.
namespace game::bounce {

/// The unit of length. With speeds in `tile_per_second`, whole accelerations in tiles a second squared are
/// integrated without rounding.
inline constexpr int tile = 2 * rb::steps_per_second * rb::steps_per_second;
inline constexpr int tile_per_second = rb::steps_per_second;

inline constexpr int columns = 16;

constexpr int middle_of(int column) { return column * tile + tile / 2; }
constexpr int sign_of(std::int64_t value) {
  return static_cast<int>(value > 0) - static_cast<int>(value < 0);
}
constexpr double in_tiles(std::int64_t length) { return static_cast<double>(length) / tile; }

/// `slide` is the mouse. The controls after it act only in a time trial.
enum Control : int { steer_left, steer_right, slide, accelerate, brake, jump, switch_auto_jump };

/// For events of kind `sound`.
enum Sound : int { land_sound, fall_sound, jump_sound, checkpoint_sound };
inline constexpr std::array<std::string_view, 4> sound_names{"land", "fall", "leap", "bonus"};

inline constexpr std::array<std::string_view, 5> theme_names{"ice", "desert", "meadow", "forest", "sky"};

}  // namespace game::bounce
