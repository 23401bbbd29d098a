rb_add_tests(menu game_menu rasterbeat::io test_allocations)
