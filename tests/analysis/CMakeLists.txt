rb_add_tests(analysis rasterbeat::song)
