rb_add_tests(render rasterbeat::render)
