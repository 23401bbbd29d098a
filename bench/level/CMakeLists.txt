rb_add_bench(level game_modes rasterbeat::io)
