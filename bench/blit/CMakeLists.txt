find_package(SDL2 REQUIRED)
pkg_check_modules(pixman REQUIRED IMPORTED_TARGET pixman-1)
rb_add_bench(blit rasterbeat::gfx SDL2::SDL2 PkgConfig::pixman yuv)
