find_package(tomlplusplus REQUIRED)
rb_game_module(store PUBLIC game_rules PRIVATE rasterbeat::io fmt::fmt tomlplusplus::tomlplusplus)
