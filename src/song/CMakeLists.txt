pkg_check_modules(xmp REQUIRED IMPORTED_TARGET GLOBAL libxmp)
rb_engine_module(song PUBLIC rasterbeat::core PRIVATE fmt::fmt PkgConfig::xmp)
