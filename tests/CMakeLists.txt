find_package(GTest REQUIRED)
find_package(rapidcheck REQUIRED)
find_package(Python3 REQUIRED COMPONENTS Interpreter)
include(GoogleTest)

add_library(test_support STATIC support/files.cpp)
target_include_directories(test_support PUBLIC .)
target_link_libraries(test_support PUBLIC rasterbeat::core GTest::gmock)
target_compile_definitions(test_support PRIVATE RASTERBEAT_ROOT="${PROJECT_SOURCE_DIR}")

add_library(test_allocations OBJECT support/allocations.cpp)
target_link_libraries(test_allocations PUBLIC test_support)

add_custom_target(unit_tests)

# The current folder's tests, as test_<name>. The arguments are what they link.
function(rb_add_tests name)
  add_executable(test_${name})
  rb_own_folder(test_${name})
  target_link_libraries(test_${name} PRIVATE test_support GTest::gmock_main ${ARGN})
  set_target_properties(test_${name} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/tests")
  # Optimising test bodies costs more time than it saves.
  target_compile_options(test_${name} PRIVATE $<IF:$<CXX_COMPILER_ID:GNU>,-Og,-O0>)
  add_dependencies(unit_tests test_${name})
  gtest_discover_tests(test_${name} DISCOVERY_MODE PRE_TEST PROPERTIES TIMEOUT 600 LABELS unit
                       ENVIRONMENT "RC_PARAMS=seed=1")
endfunction()

# The current folder's <name>_test.py, which runs the built game.
function(rb_add_program_tests name)
  add_test(NAME cli.${name} COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py")
  set_tests_properties(cli.${name} PROPERTIES TIMEOUT 600 ENVIRONMENT
                       "RASTERBEAT=$<TARGET_FILE:rasterbeat>;PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
endfunction()

rb_add_subdirectories(.)
