rb_add_tests(render rasterbeat::render test_allocations)
