rb_engine_module(io PUBLIC rasterbeat::gfx LIBRARIES fmt glib-2.0 soxr zlib pugixml sdl2 libpng
                    libarchive libcurl
                    HEADERS nlohmann_json)
# Optimising the JSON library's templates takes far longer than reading any map.
set_source_files_properties(tiled.cpp tiled_codecs.cpp tiled_tree.cpp PROPERTIES COMPILE_OPTIONS -Og)
