rb_add_bench(display rasterbeat::gfx)
