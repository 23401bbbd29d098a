find_package(Python3 REQUIRED COMPONENTS Interpreter)
foreach(name commands sources window)
  add_test(NAME cli.${name} COMMAND Python3::Interpreter -B "${CMAKE_CURRENT_SOURCE_DIR}/${name}_test.py")
  set_tests_properties(cli.${name} PROPERTIES ENVIRONMENT "RASTERBEAT=$<TARGET_FILE:rasterbeat>" TIMEOUT 600)
endforeach()
# It presses keys in real time.
set_tests_properties(cli.window PROPERTIES RUN_SERIAL ON)
