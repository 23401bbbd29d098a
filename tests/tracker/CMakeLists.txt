pkg_check_modules(tracker_peers REQUIRED IMPORTED_TARGET libopenmpt libxmp)
rb_add_tests(tracker rasterbeat::audio rasterbeat::song PkgConfig::tracker_peers)
target_include_directories(test_tracker PRIVATE "${PROJECT_SOURCE_DIR}/src")
# Its Fourier transforms would take most of the suite's time.
set_source_files_properties(peers_test.cpp PROPERTIES COMPILE_OPTIONS -O2)
