// An Emscripten library. It sends the synthesiser's calls to FluidSynth's own module, by way of src/fluidsynth.ts.
// Until that has loaded they do nothing and give 1, and the synthesiser finds no SoundFont.
for (const name of `
  delete_fluid_settings delete_fluid_sfloader delete_fluid_sfont delete_fluid_synth
  new_fluid_defsfloader new_fluid_settings new_fluid_sfloader new_fluid_sfont new_fluid_synth
  fluid_set_log_function fluid_settings_getstr_default fluid_settings_setint fluid_settings_setnum
  fluid_sfont_get_preset fluid_sfont_iteration_next fluid_sfont_iteration_start
  fluid_synth_add_sfloader fluid_synth_all_sounds_off fluid_synth_cc fluid_synth_channel_pressure
  fluid_synth_get_active_voice_count fluid_synth_get_sfont_by_id fluid_synth_get_voicelist fluid_synth_key_pressure
  fluid_synth_noteoff fluid_synth_noteon fluid_synth_pitch_bend fluid_synth_pitch_wheel_sens
  fluid_synth_program_select fluid_synth_set_channel_type fluid_synth_sfload fluid_synth_system_reset
  fluid_synth_unset_program fluid_synth_write_float fluid_synth_chorus_on fluid_synth_get_ladspa_fx
  fluid_synth_process fluid_synth_reverb_on fluid_synth_set_interp_method fluid_synth_set_polyphony
  fluid_voice_gen_get fluid_voice_gen_incr fluid_voice_gen_set fluid_voice_get_channel fluid_voice_get_key
  fluid_voice_is_on fluid_voice_update_param`.trim().split(/\s+/)) {
  addToLibrary({ [name]: `=(...values) => Module.fluidsynth?.${name}(...values) ?? 1` });
}
