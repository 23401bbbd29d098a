if(NOT RASTERBEAT_INSTALL OR NOT RASTERBEAT_GAME)
  return()
endif()
# The tests build this against the installed engine. Here it is only compiled and linted.
add_library(install_sample OBJECT draw.cpp)
target_link_libraries(install_sample PRIVATE rasterbeat::gfx)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(environment "BUILD=${PROJECT_BINARY_DIR}" "CXX=${CMAKE_CXX_COMPILER}"
                "CMAKE_CXX_COMPILER_LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}")
foreach(name engine game)
  add_test(NAME install.${name} COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py")
  set_tests_properties(install.${name} PROPERTIES ENVIRONMENT "${environment}" TIMEOUT 600)
endforeach()
