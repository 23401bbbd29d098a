# The engine's modules: what each links, and how it is installed.

include(CMakePackageConfigHelpers)
include("${CMAKE_CURRENT_LIST_DIR}/libraries.cmake")

# Adds src/<name>, unless it is there already.
function(rb_add_module name)
  if(TARGET rb_${name})
    return()
  elseif(NOT EXISTS "${PROJECT_SOURCE_DIR}/src/${name}/CMakeLists.txt")
    message(FATAL_ERROR "Rasterbeat has no module '${name}'")
  endif()
  add_subdirectory("${PROJECT_SOURCE_DIR}/src/${name}" "${PROJECT_BINARY_DIR}/src/${name}")
endfunction()

function(rb_require_library target_variable library module)
  rasterbeat_find_library(target ${library})
  if(NOT target)
    message(FATAL_ERROR "rasterbeat::${module} needs the library ${library}. Install its development files, "
                        "or list only the modules that you use in RASTERBEAT_MODULES.")
  endif()
  set(${target_variable} ${target} PARENT_SCOPE)
endfunction()

# Installs rb_<name> as rasterbeat::<name>, and as `pc_name` for pkg-config.
function(rb_install_module name pc_name pc_libs modules libraries)
  set(all_libraries ${libraries})
  foreach(module IN LISTS modules)
    get_target_property(inherited rb_${module} RASTERBEAT_LIBRARIES)
    list(APPEND all_libraries ${inherited})
  endforeach()
  list(REMOVE_DUPLICATES all_libraries)
  set_target_properties(rb_${name} PROPERTIES EXPORT_NAME ${name} RASTERBEAT_LIBRARIES "${all_libraries}"
                                              EXPORT_PROPERTIES RASTERBEAT_LIBRARIES)
  if(NOT RASTERBEAT_INSTALL)
    return()
  endif()
  install(TARGETS rb_${name} EXPORT rasterbeat COMPONENT engine)

  # The modules are static libraries, so what they link is not private to them.
  list(TRANSFORM modules PREPEND rasterbeat-)
  string(JOIN " " pc_requires ${modules} ${libraries})
  file(RELATIVE_PATH pc_includes "${CMAKE_INSTALL_FULL_LIBDIR}/pkgconfig" "${CMAKE_INSTALL_FULL_INCLUDEDIR}")
  configure_file("${PROJECT_SOURCE_DIR}/cmake/module.pc.in" ${pc_name}.pc @ONLY)
  install(FILES "${CMAKE_CURRENT_BINARY_DIR}/${pc_name}.pc" DESTINATION ${CMAKE_INSTALL_LIBDIR}/pkgconfig
          COMPONENT engine)
endfunction()

# The current folder as the module rasterbeat::<name>.
#   PUBLIC, PRIVATE  the modules that it uses, in its headers or only in its sources
#   LIBRARIES        the libraries that it links, by their pkg-config names
#   HEADERS          those that it needs only to be compiled
function(rb_engine_module name)
  cmake_parse_arguments(PARSE_ARGV 1 uses "" "" "PUBLIC;PRIVATE;LIBRARIES;HEADERS")
  add_library(rb_${name} STATIC)
  add_library(rasterbeat::${name} ALIAS rb_${name})
  rb_own_folder(rb_${name})
  set_target_properties(rb_${name} PROPERTIES OUTPUT_NAME rasterbeat-${name})
  if(NOT PROJECT_IS_TOP_LEVEL AND NOT RASTERBEAT_INSTALL)
    set_target_properties(rb_${name} PROPERTIES EXCLUDE_FROM_ALL ON)
  endif()
  target_include_directories(rb_${name} PUBLIC "$<BUILD_INTERFACE:${PROJECT_SOURCE_DIR}/include>"
                             "$<INSTALL_INTERFACE:${CMAKE_INSTALL_INCLUDEDIR}>" PRIVATE "${PROJECT_SOURCE_DIR}/src")

  set(modules ${uses_PUBLIC} ${uses_PRIVATE})
  list(FILTER modules INCLUDE REGEX ^rasterbeat::)
  list(TRANSFORM modules REPLACE ^rasterbeat:: "")
  foreach(module IN LISTS modules)
    rb_add_module(${module})
  endforeach()
  target_link_libraries(rb_${name} PUBLIC ${uses_PUBLIC} PRIVATE ${uses_PRIVATE})
  foreach(library IN LISTS uses_LIBRARIES)
    rb_require_library(target ${library} ${name})
    target_link_libraries(rb_${name} PRIVATE ${target})
  endforeach()
  foreach(library IN LISTS uses_HEADERS)
    rb_require_library(target ${library} ${name})
    target_link_libraries(rb_${name} PRIVATE $<BUILD_INTERFACE:${target}>)
  endforeach()
  rb_install_module(${name} rasterbeat-${name} "-L\${libdir} -lrasterbeat-${name}" "${modules}" "${uses_LIBRARIES}")
endfunction()

# Adds the modules of RASTERBEAT_MODULES, or all, and rasterbeat::rasterbeat for them together.
function(rb_add_engine)
  set(modules ${RASTERBEAT_MODULES})
  if(NOT modules)
    file(GLOB modules CONFIGURE_DEPENDS RELATIVE "${PROJECT_SOURCE_DIR}/src" src/*/CMakeLists.txt)
    list(TRANSFORM modules REPLACE /CMakeLists.txt "")
  endif()
  add_library(rb_rasterbeat INTERFACE)
  add_library(rasterbeat::rasterbeat ALIAS rb_rasterbeat)
  add_custom_target(rb_installable)
  foreach(module IN LISTS modules)
    rb_add_module(${module})
    target_link_libraries(rb_rasterbeat INTERFACE rasterbeat::${module})
    add_dependencies(rb_installable rb_${module})
  endforeach()
  rb_install_module(rasterbeat rasterbeat "" "${modules}" "")
endfunction()

# The headers, and what find_package reads.
function(rb_install_engine)
  set(folder ${CMAKE_INSTALL_LIBDIR}/cmake/rasterbeat)
  write_basic_package_version_file(rasterbeat-config-version.cmake COMPATIBILITY SameMinorVersion)
  install(DIRECTORY include/rasterbeat TYPE INCLUDE COMPONENT engine)
  install(FILES LICENSE TYPE DOC COMPONENT engine)
  install(EXPORT rasterbeat NAMESPACE rasterbeat:: FILE modules.cmake DESTINATION ${folder} COMPONENT engine)
  install(FILES cmake/rasterbeat-config.cmake cmake/libraries.cmake
                "${PROJECT_BINARY_DIR}/rasterbeat-config-version.cmake" DESTINATION ${folder} COMPONENT engine)
endfunction()
