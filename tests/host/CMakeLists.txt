find_package(SDL2 REQUIRED)
rb_add_tests(host rasterbeat::host SDL2::SDL2)
