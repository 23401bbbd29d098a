# Each file is a program, built as examples/<name>.
file(GLOB sources CONFIGURE_DEPENDS *.cpp)

# So is each block of C++ in these pages: tutorial_1, tutorial_2 and so on.
foreach(page tutorial api)
  set_property(DIRECTORY APPEND PROPERTY CMAKE_CONFIGURE_DEPENDS ../docs/${page}.md)
  file(READ ../docs/${page}.md rest)
  set(step 0)
  while(rest MATCHES "```cpp\n([^`]*)(.*)")
    set(code "${CMAKE_MATCH_1}")
    set(rest "${CMAKE_MATCH_2}")
    math(EXPR step "${step} + 1")
    file(CONFIGURE OUTPUT ${page}_${step}.cpp CONTENT "@code@" @ONLY)
    list(APPEND sources "${CMAKE_CURRENT_BINARY_DIR}/${page}_${step}.cpp")
  endwhile()
endforeach()

add_custom_target(examples)
foreach(source IN LISTS sources)
  cmake_path(GET source STEM name)
  add_executable(example_${name} "${source}")
  rb_set_flags(example_${name})
  set_target_properties(example_${name} PROPERTIES OUTPUT_NAME ${name})
  # One program shows that drawing needs only `app`.
  target_link_libraries(example_${name} PRIVATE $<IF:$<STREQUAL:${name},fonts>,rasterbeat::app,rasterbeat::rasterbeat>)
  add_dependencies(examples example_${name})
endforeach()
# Those with pictures look for them in the `assets` beside the program.
file(CREATE_LINK "${PROJECT_SOURCE_DIR}/assets" "${CMAKE_CURRENT_BINARY_DIR}/assets" SYMBOLIC)
