pkg_check_modules(fluidsynth REQUIRED IMPORTED_TARGET GLOBAL fluidsynth)
rb_engine_module(audio PUBLIC rasterbeat::song PRIVATE PkgConfig::fluidsynth)
