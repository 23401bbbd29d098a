rb_game_module(ride PUBLIC game_rules rasterbeat::gfx rasterbeat::render PRIVATE rasterbeat::io)
