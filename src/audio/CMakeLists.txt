pkg_check_modules(fluidsynth REQUIRED IMPORTED_TARGET GLOBAL fluidsynth)
pkg_check_modules(xmp REQUIRED IMPORTED_TARGET GLOBAL libxmp)
rb_engine_module(audio PUBLIC rasterbeat::song PRIVATE hwy::hwy PkgConfig::fluidsynth PkgConfig::xmp)
