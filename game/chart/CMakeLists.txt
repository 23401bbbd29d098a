rb_game_module(chart PUBLIC rasterbeat::song rasterbeat::gfx PRIVATE fmt::fmt)
