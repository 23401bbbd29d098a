rb_game_module(hud PUBLIC game_rules rasterbeat::gfx rasterbeat::runtime fmt::fmt)
