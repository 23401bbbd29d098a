find_package(SDL2 REQUIRED)
rb_engine_module(host PUBLIC rasterbeat::runtime PRIVATE fmt::fmt SDL2::SDL2)
