rb_add_tests(app rasterbeat::music)

find_package(Python3 REQUIRED COMPONENTS Interpreter)
set(environment "EXAMPLES=${PROJECT_BINARY_DIR}/examples" "SCRATCH=${CMAKE_CURRENT_BINARY_DIR}/headers"
                "CXX=${CMAKE_CXX_COMPILER}" "LAUNCHER=${CMAKE_CXX_COMPILER_LAUNCHER}"
                "PYTHONPATH=${PROJECT_SOURCE_DIR}/tests/cli")
foreach(name examples headers)
  add_test(NAME app.${name} COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py")
  set_tests_properties(app.${name} PROPERTIES TIMEOUT 600 ENVIRONMENT "${environment}")
endforeach()
# It plays in real time.
set_tests_properties(app.examples PROPERTIES RUN_SERIAL ON)
