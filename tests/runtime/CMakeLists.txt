rb_add_tests(runtime rasterbeat::runtime)
