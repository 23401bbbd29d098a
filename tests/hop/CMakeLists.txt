rb_add_tests(hop game_hop game_hud)
