rb_game_module(hop PUBLIC game_rules rasterbeat::gfx rasterbeat::render PRIVATE rasterbeat::io rasterbeat::world)
