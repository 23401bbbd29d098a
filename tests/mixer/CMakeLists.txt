find_package(Threads REQUIRED)
pkg_check_modules(fluidsynth REQUIRED IMPORTED_TARGET fluidsynth)
rb_add_tests(mixer rasterbeat::audio test_allocations Threads::Threads PkgConfig::fluidsynth ${CMAKE_DL_LIBS})
