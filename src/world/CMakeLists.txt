rb_engine_module(world PUBLIC rasterbeat::gfx rasterbeat::render PRIVATE rasterbeat::io)
