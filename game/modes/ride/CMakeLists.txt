rb_game_module(ride PUBLIC game_rules)
