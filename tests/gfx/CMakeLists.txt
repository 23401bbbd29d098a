rb_add_tests(gfx rasterbeat::gfx test_allocations)
