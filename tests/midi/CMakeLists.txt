rb_add_tests(midi rasterbeat::audio)
