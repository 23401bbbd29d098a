rb_engine_module(app PUBLIC rasterbeat::gfx rasterbeat::runtime rasterbeat::io PRIVATE rasterbeat::host LIBRARIES fmt)
