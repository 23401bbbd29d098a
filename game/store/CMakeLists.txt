find_package(tomlplusplus REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(store_libraries REQUIRED IMPORTED_TARGET sqlite3 libutf8proc)
rb_game_module(store PUBLIC game_rules rasterbeat::runtime PRIVATE rasterbeat::io fmt::fmt tomlplusplus::tomlplusplus
                     Threads::Threads PkgConfig::store_libraries)
