rb_add_tests(bounce game_bounce rasterbeat::io)
