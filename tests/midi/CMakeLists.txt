pkg_check_modules(fluidsynth REQUIRED IMPORTED_TARGET fluidsynth)
rb_add_tests(midi rasterbeat::audio PkgConfig::fluidsynth)
