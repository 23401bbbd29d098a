find_package(SDL2 REQUIRED)
find_package(SDL2_image REQUIRED)
rb_engine_module(io PUBLIC rasterbeat::core rasterbeat::gfx PRIVATE fmt::fmt SDL2::SDL2 SDL2_image::SDL2_image)
