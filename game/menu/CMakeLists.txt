rb_game_module(menu PUBLIC game_shell PRIVATE rasterbeat::io)
set_source_files_properties(title.cpp PROPERTIES COMPILE_DEFINITIONS RASTERBEAT_VERSION="${PROJECT_VERSION}")
