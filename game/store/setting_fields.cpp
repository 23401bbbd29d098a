#include <array>

#include "chart/chart.hpp"
#include "store/settings.hpp"

namespace game {

std::span<const SettingField> setting_fields() {
  using S = Settings;
  static constexpr auto displays =
      std::to_array<std::string_view>({"auto", "rgb565", "rgb333", "idx4", "mono", "cpc"});
  // clang-format off
  static constexpr auto fields = std::to_array<SettingField>({
      {"music_volume", "Music", "How loud songs are", &S::music_volume, 0, 100, 5, "%"},
      {"effect_volume", "Effects", "How loud effects and menus are", &S::effect_volume, 0, 100, 5, "%"},
      {"hit_volume", "Hit sounds", "How loud each hit is", &S::hit_volume, 0, 100, 5, "%"},
      {"audio_offset_ms", "Sound offset", "How much your sound lags", &S::audio_offset_ms, -500, 500, 5, " ms"},
      {"video_offset_ms", "Picture offset", "How much your picture lags", &S::video_offset_ms, -500, 500, 5, " ms"},
      {"audio_buffer", "Audio buffer", "Raise it if the sound crackles", &S::audio_buffer, 64, 4096, 0, " frames"},
      {"soundfont", "SoundFont", "An SF2 or SF3 file with the instruments for MIDI", &S::soundfont},
      {"look_ahead_ms", "Look-ahead", "How long a target is in sight", &S::look_ahead_ms, 600, 3000, 100, " ms"},
      {.name = "display", .label = "Display", .help = "An old screen to imitate; auto is each mode's own",
       .member = &S::display, .choices = displays},
      {"full_screen", "Full screen", "F11 does this too", &S::full_screen},
      {"vsync", "Vsync", "Wait for the display, so that the picture never tears", &S::vsync},
      {"frame_cap", "Frame cap", "Frames a second; 0 follows the display", &S::frame_cap, 0, 1000, 30},
      {"field_of_view", "Field of view", "How wide Raid's view is", &S::field_of_view, 50, 110, 2, "°"},
      {"reduced_motion", "Reduced motion", "No shake and no pulse", &S::reduced_motion},
      {"colour_blind", "Colour-blind colours", "Nothing is told by red against green", &S::colour_blind},
      {"mouse_sensitivity", "Mouse sensitivity", "For aiming and steering", &S::mouse_sensitivity, 10, 500, 10, "%"},
      {"auto_jump", "Auto-jump", "In a time trial, rolling onto a hole jumps", &S::auto_jump},
      {"mode", "", "The mode last chosen in the menu", &S::mode},
      {.name = "difficulty", .help = "The difficulty last chosen in the menu", .member = &S::difficulty,
       .choices = difficulty_names},
  });
  // clang-format on
  return fields;
}

}  // namespace game
