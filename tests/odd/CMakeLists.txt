rb_add_tests(odd game_modes game_shell)
