rb_add_tests(shell game_modes game_shell rasterbeat::io test_allocations)
