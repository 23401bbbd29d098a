find_package(CLI11 REQUIRED)
find_package(nlohmann_json REQUIRED)
find_package(Threads REQUIRED)
pkg_check_modules(pango REQUIRED IMPORTED_TARGET pangoft2)

add_executable(rasterbeat)
rb_own_folder(rasterbeat)
target_link_libraries(rasterbeat PRIVATE game_menu game_modes rasterbeat::host rasterbeat::io CLI11::CLI11 fmt::fmt
                                         nlohmann_json::nlohmann_json Threads::Threads PkgConfig::pango)
set_source_files_properties(main.cpp PROPERTIES COMPILE_DEFINITIONS RASTERBEAT_VERSION="${PROJECT_VERSION}"
                                                COMPILE_OPTIONS -O1)
set_target_properties(rasterbeat PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}")
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/assets" "${PROJECT_BINARY_DIR}/assets" SYMBOLIC)
