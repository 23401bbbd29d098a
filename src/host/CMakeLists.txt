rb_engine_module(host PUBLIC rasterbeat::runtime rasterbeat::gfx LIBRARIES fmt sdl2)
