# find_package(rasterbeat [COMPONENTS <module>...]) gives rasterbeat::rasterbeat and rasterbeat::<module>.
# With COMPONENTS, it looks only for the libraries that those modules need.

include("${CMAKE_CURRENT_LIST_DIR}/libraries.cmake")
include("${CMAKE_CURRENT_LIST_DIR}/modules.cmake")

function(rasterbeat_find_module module required)
  set(problem "")
  if(TARGET rasterbeat::${module})
    get_target_property(libraries rasterbeat::${module} RASTERBEAT_LIBRARIES)
    foreach(library IN LISTS libraries)
      rasterbeat_find_library(target ${library})
      if(NOT target)
        string(APPEND problem "rasterbeat::${module} needs the library ${library}. Install its development files, "
                              "or list only the modules that you use after COMPONENTS.\n")
      endif()
    endforeach()
  else()
    set(problem "The module '${module}' is not installed.")
  endif()

  string(COMPARE EQUAL "${problem}" "" found)
  set(rasterbeat_${module}_FOUND ${found} PARENT_SCOPE)
  if(required AND NOT found)
    set(rasterbeat_FOUND FALSE PARENT_SCOPE)
    set(rasterbeat_NOT_FOUND_MESSAGE "${problem}" PARENT_SCOPE)
  endif()
endfunction()

if(NOT rasterbeat_FIND_COMPONENTS)
  rasterbeat_find_module(rasterbeat TRUE)
endif()
foreach(rasterbeat_module IN LISTS rasterbeat_FIND_COMPONENTS)
  rasterbeat_find_module(${rasterbeat_module} ${rasterbeat_FIND_REQUIRED_${rasterbeat_module}})
endforeach()
