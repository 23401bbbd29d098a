rb_game_module(bounce PUBLIC game_rules rasterbeat::gfx rasterbeat::render PRIVATE game_hud rasterbeat::io)
