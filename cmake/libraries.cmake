# Finds the libraries that the engine's modules link. The installed package uses this file too.

# Sets `target_variable` to the imported target of the library that pkg-config calls `name`, or to nothing.
function(rasterbeat_find_library target_variable name)
  # Those with a CMake package of their own: its name, then its target. pkg-config finds the rest.
  set(package_of_fmt fmt fmt::fmt)
  set(package_of_libhwy hwy hwy::hwy)
  set(package_of_nlohmann_json nlohmann_json nlohmann_json::nlohmann_json)
  set(package_of_pugixml pugixml pugixml::pugixml)
  set(package_of_sdl2 SDL2 SDL2::SDL2)

  if(DEFINED package_of_${name})
    list(GET package_of_${name} 0 package)
    list(GET package_of_${name} 1 target)
    if(NOT TARGET ${target})
      find_package(${package} QUIET)
    endif()
  else()
    set(target PkgConfig::rasterbeat_${name})
    find_package(PkgConfig QUIET)
    if(PKG_CONFIG_FOUND AND NOT TARGET ${target})
      pkg_check_modules(rasterbeat_${name} QUIET IMPORTED_TARGET ${name})
    endif()
  endif()

  if(NOT TARGET ${target})
    set(target "")
  endif()
  set(${target_variable} "${target}" PARENT_SCOPE)
endfunction()
