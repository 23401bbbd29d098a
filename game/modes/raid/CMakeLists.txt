rb_game_module(raid PUBLIC game_rules rasterbeat::gfx rasterbeat::render PRIVATE game_hud rasterbeat::io)
