find_package(Threads REQUIRED)
rb_add_tests(mixer rasterbeat::audio test_allocations Threads::Threads)
