pkg_check_modules(fluidsynth REQUIRED IMPORTED_TARGET fluidsynth)
rb_add_bench(midi rasterbeat::audio PkgConfig::fluidsynth)
target_compile_definitions(bench_midi PRIVATE RASTERBEAT_ROOT="${PROJECT_SOURCE_DIR}")
