find_package(SDL2 REQUIRED)
find_package(SDL2_image REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(pugixml REQUIRED)
pkg_check_modules(codecs REQUIRED IMPORTED_TARGET glib-2.0 soxr zlib)
rb_engine_module(io PUBLIC rasterbeat::core rasterbeat::gfx
                    PRIVATE fmt::fmt nlohmann_json::nlohmann_json PkgConfig::codecs pugixml::pugixml SDL2::SDL2
                            SDL2_image::SDL2_image)
# Optimising the JSON library's templates takes far longer than reading any map.
set_source_files_properties(tiled.cpp tiled_tree.cpp PROPERTIES COMPILE_OPTIONS -Og)
