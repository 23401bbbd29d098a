rb_add_bench(frame game_modes game_shell rasterbeat::io)
