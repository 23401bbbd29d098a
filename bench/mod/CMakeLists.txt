pkg_check_modules(mod_peers REQUIRED IMPORTED_TARGET libmodplug libopenmpt libxmp)
rb_add_bench(mod rasterbeat::audio rasterbeat::song PkgConfig::mod_peers)
target_compile_definitions(bench_mod PRIVATE RASTERBEAT_ROOT="${PROJECT_SOURCE_DIR}")
