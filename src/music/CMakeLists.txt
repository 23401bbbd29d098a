rb_engine_module(music PUBLIC rasterbeat::app rasterbeat::audio)

# The built-in song, as a string for built_in_song.cpp. A list of numbers would be far slower to lint.
set(song "${PROJECT_SOURCE_DIR}/assets/songs/copper-run.mod")
set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS "${song}")
file(READ "${song}" bytes HEX)
string(REGEX REPLACE ".." "\\\\x\\0" bytes "${bytes}")
file(CONFIGURE OUTPUT built_in_song.inc CONTENT "\"@bytes@\"\n" @ONLY)
target_include_directories(rb_music PRIVATE "${CMAKE_CURRENT_BINARY_DIR}")
