find_package(Threads REQUIRED)
rb_add_tests(mixer rasterbeat::audio Threads::Threads)
