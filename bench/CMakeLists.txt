add_library(bench_harness STATIC)
rb_own_folder(bench_harness)
target_include_directories(bench_harness PUBLIC .)
target_link_libraries(bench_harness PUBLIC rasterbeat::core fmt::fmt)

# The current folder's benchmarks, as bench_<group>. The arguments are what they link.
function(rb_add_bench group)
  add_executable(bench_${group})
  rb_own_folder(bench_${group})
  target_link_libraries(bench_${group} PRIVATE bench_harness ${ARGN})
  set_target_properties(bench_${group} PROPERTIES RUNTIME_OUTPUT_DIRECTORY "${PROJECT_BINARY_DIR}/bench")
endfunction()

rb_add_subdirectories(.)
