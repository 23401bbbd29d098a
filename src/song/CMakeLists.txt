rb_engine_module(song PUBLIC rasterbeat::core LIBRARIES fmt libxmp)
