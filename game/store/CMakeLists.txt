find_package(tomlplusplus REQUIRED)
rb_game_module(store PUBLIC game_rules rasterbeat::runtime PRIVATE rasterbeat::io fmt::fmt tomlplusplus::tomlplusplus)
