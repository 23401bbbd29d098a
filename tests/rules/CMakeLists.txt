rb_add_tests(rules game_ride)
