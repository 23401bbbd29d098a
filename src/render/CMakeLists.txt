rb_engine_module(render PUBLIC rasterbeat::gfx LIBRARIES fmt libhwy)
