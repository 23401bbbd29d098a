rb_add_subdirectories(.)
rb_game_module(modes PUBLIC game_rules PRIVATE game_ride game_bounce game_raid game_hop)
