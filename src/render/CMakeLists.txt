rb_engine_module(render PUBLIC rasterbeat::core PRIVATE rasterbeat::gfx fmt::fmt hwy::hwy)
