rb_engine_module(render PUBLIC rasterbeat::core PRIVATE fmt::fmt hwy::hwy)
