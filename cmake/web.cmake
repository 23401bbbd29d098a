# Building with Emscripten. docs/web.md describes it.

add_compile_options(-fwasm-exceptions -msimd128 -mbulk-memory -mnontrapping-fptoint)
add_compile_definitions(FMT_HEADER_ONLY HWY_COMPILE_ONLY_STATIC)
set(RASTERBEAT_INSTALL OFF)

# Only the headers of the system's libraries serve. They are linked into one folder, because the folders that they
# are in also hold the system's C library.
set(headers "${PROJECT_BINARY_DIR}/headers")
file(MAKE_DIRECTORY "${headers}")
foreach(name CLI fluidsynth fluidsynth.h fmt hwy nlohmann stb toml++ utf8 utf8.h xxhash.h)
  find_file(header_${name} ${name} PATHS /usr/include /usr/local/include /opt/homebrew/include PATH_SUFFIXES utf8cpp
            NO_DEFAULT_PATH NO_CMAKE_FIND_ROOT_PATH REQUIRED)
  file(CREATE_LINK "${header_${name}}" "${headers}/${name}" SYMBOLIC)
endforeach()
include_directories(SYSTEM "${headers}")
set(UTFCPP_INCLUDE_DIR "${headers}" CACHE PATH "")
set(XXHASH_INCLUDE_DIR "${headers}" CACHE PATH "")

# So every library is found, and is nothing to link.
foreach(target CLI11::CLI11 fmt::fmt nlohmann_json::nlohmann_json Threads::Threads tomlplusplus::tomlplusplus)
  add_library(${target} INTERFACE IMPORTED)
endforeach()
foreach(package cli11 fmt hwy nlohmann_json pkgconfig threads tomlplusplus)
  file(TOUCH "${CMAKE_FIND_PACKAGE_REDIRECTS_DIR}/${package}-config.cmake")
endforeach()
function(pkg_check_modules prefix)
  add_library(PkgConfig::${prefix} INTERFACE IMPORTED)
endfunction()
function(rasterbeat_find_library target_variable name)
  set(${target_variable} fmt::fmt PARENT_SCOPE)
endfunction()

# A folder's web/NAME.cpp takes the place of its NAME.cpp.
function(rb_use_web_back_ends sources_variable)
  file(GLOB back_ends CONFIGURE_DEPENDS web/*.cpp)
  list(TRANSFORM back_ends REPLACE "/web/([^/]*)$" "/\\1" OUTPUT_VARIABLE replaced)
  set(sources ${${sources_variable}})
  list(REMOVE_ITEM sources "" ${replaced})
  list(FILTER sources EXCLUDE REGEX "/src/host/[^/]*$|/(ffmpeg|foreign_module).cpp$")
  set(${sources_variable} ${sources} ${back_ends} PARENT_SCOPE)
endfunction()

# Links `target` as a module for the host in web/src. `environment` is web or node.
function(rasterbeat_web_program target environment)
  set(forwarders "${CMAKE_CURRENT_FUNCTION_LIST_DIR}/../web/fluidsynth-imports.js")
  set_target_properties(${target} PROPERTIES LINK_DEPENDS "${forwarders}")
  target_link_options(${target} PRIVATE -fwasm-exceptions -mbulk-memory -lembind "--js-library=${forwarders}"
                      -sMODULARIZE -sENVIRONMENT=${environment} -sINVOKE_RUN=0 -sWASM_BIGINT -sDYNAMIC_EXECUTION=0
                      -sALLOW_MEMORY_GROWTH -sINITIAL_MEMORY=64MB -sSTACK_SIZE=4MB -sFORCE_FILESYSTEM
                      -sEXPORT_ES6 -sEXPORTED_FUNCTIONS=_main,_malloc
                      -sEXPORT_EXCEPTION_HANDLING_HELPERS -sEXPORTED_RUNTIME_METHODS=callMain,ENV,FS)
  if(environment STREQUAL node)
    # With no download to shrink, a short link is worth more than wasm-opt.
    target_link_options(${target} PRIVATE -sNODERAWFS -sEXIT_RUNTIME -O1)
  endif()
endfunction()
