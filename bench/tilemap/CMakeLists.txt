find_package(SDL2 REQUIRED)
rb_add_bench(tilemap rasterbeat::world SDL2::SDL2)
