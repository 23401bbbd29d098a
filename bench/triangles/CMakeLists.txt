pkg_check_modules(OSMESA REQUIRED IMPORTED_TARGET osmesa)
rb_add_bench(triangles rasterbeat::render rasterbeat::gfx PkgConfig::OSMESA)
