rb_add_tests(world rasterbeat::world rasterbeat::io)
