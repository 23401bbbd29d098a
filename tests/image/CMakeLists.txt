rb_add_tests(image rasterbeat::io)
