find_package(ZLIB REQUIRED)
rb_add_tests(tiled rasterbeat::io ZLIB::ZLIB)
