rb_engine_module(runtime PUBLIC rasterbeat::core)
