rb_add_tests(core)
