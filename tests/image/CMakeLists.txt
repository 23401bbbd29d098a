find_package(ZLIB REQUIRED)
rb_add_tests(image rasterbeat::io ZLIB::ZLIB)
