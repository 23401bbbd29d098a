rb_game_module(shell PUBLIC game_hud game_modes game_store rasterbeat::audio rasterbeat::gfx rasterbeat::runtime
                     PRIVATE rasterbeat::io)
