rb_game_module(rules PUBLIC game_chart rasterbeat::core PRIVATE fmt::fmt)
