find_package(SDL2 REQUIRED)
find_package(SDL2_image REQUIRED)
pkg_check_modules(soxr REQUIRED IMPORTED_TARGET soxr)
rb_engine_module(io PUBLIC rasterbeat::core rasterbeat::gfx
                    PRIVATE fmt::fmt SDL2::SDL2 SDL2_image::SDL2_image PkgConfig::soxr)
