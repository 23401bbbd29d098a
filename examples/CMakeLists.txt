add_executable(platformer)
rb_own_folder(platformer)
target_link_libraries(platformer PRIVATE rasterbeat::host rasterbeat::io rasterbeat::world)
# It looks for its pictures in the `assets` beside it.
set_target_properties(platformer PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
