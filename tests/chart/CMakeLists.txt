rb_add_tests(chart game_chart)
