# What every target of this project shares.

# Adds each folder of `parent` that has a CMakeLists.txt.
function(rb_add_subdirectories parent)
  file(GLOB lists CONFIGURE_DEPENDS "${parent}/*/CMakeLists.txt")
  foreach(list IN LISTS lists)
    cmake_path(GET list PARENT_PATH folder)
    add_subdirectory("${folder}")
  endforeach()
endfunction()

function(rb_set_flags target)
  target_compile_features(${target} PUBLIC cxx_std_20)
  set_target_properties(${target} PROPERTIES CXX_EXTENSIONS OFF CXX_STANDARD 20)
  # Fused multiply-adds would make pixels and samples differ between machines.
  target_compile_options(${target} PRIVATE -ffp-contract=off -fno-math-errno -Wall -Wextra -Wshadow
                                           -Wno-missing-field-initializers)
  # A project that names no build type would get kernels too slow to play with.
  target_compile_options(${target} PRIVATE $<$<CONFIG:>:-O2>)
  # Highway's unused targets would only slow the build.
  set(unused HWY_SSSE3|HWY_AVX3_DL)
  if(hwy_VERSION VERSION_GREATER_EQUAL 1.0.4)
    # The bits below HWY_AVX3 are its later variants. SSE2 would take the place of the scalar target.
    set(unused "HWY_SSE2|HWY_SSSE3|(HWY_AVX3-1)")
  endif()
  target_compile_definitions(${target} PRIVATE "HWY_DISABLED_TARGETS=(${unused})")
  if(RASTERBEAT_PRECOMPILE)
    # Some dependencies add this flag, and a precompiled header serves only builds that agree on it.
    target_compile_options(${target} PRIVATE -pthread)
  endif()
endfunction()

# Parsing the standard library is a large part of a clean build, so it is done once for all targets.
if(RASTERBEAT_PRECOMPILE)
  # A dependency whose flags rule the header out costs only time.
  set(CMAKE_PCH_WARN_INVALID OFF)
  file(CONFIGURE OUTPUT standard_headers.cpp CONTENT "")
  add_library(rb_standard_headers OBJECT "${PROJECT_BINARY_DIR}/standard_headers.cpp")
  rb_set_flags(rb_standard_headers)
  target_precompile_headers(rb_standard_headers PRIVATE <algorithm> <array> <chrono> <cmath> <filesystem> <functional>
                            <map> <memory> <numeric> <optional> <span> <string> <variant> <vector>)
endif()

# Gives `target` the current folder's sources and the project's flags.
function(rb_own_folder target)
  file(GLOB sources CONFIGURE_DEPENDS *.cpp)
  if(EMSCRIPTEN)
    rb_use_web_back_ends(sources)
  endif()
  target_sources(${target} PRIVATE ${sources})
  rb_set_flags(${target})
  if(RASTERBEAT_PRECOMPILE)
    target_precompile_headers(${target} REUSE_FROM rb_standard_headers)
  endif()
endfunction()

# A part of the game, game_<name>. The arguments go to target_link_libraries.
function(rb_game_module name)
  add_library(game_${name} STATIC)
  rb_own_folder(game_${name})
  target_include_directories(game_${name} PUBLIC "${PROJECT_SOURCE_DIR}/game")
  target_link_libraries(game_${name} ${ARGN})
endfunction()
