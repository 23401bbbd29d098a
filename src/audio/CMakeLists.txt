rb_engine_module(audio PUBLIC rasterbeat::song LIBRARIES libhwy fluidsynth libxmp)
