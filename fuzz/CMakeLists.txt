# Without libFuzzer the sources are still compiled and linted, so that they keep up with the code.
add_library(fuzz_targets OBJECT)
rb_own_folder(fuzz_targets)
target_include_directories(fuzz_targets PRIVATE "${PROJECT_SOURCE_DIR}/tests")
target_link_libraries(fuzz_targets PUBLIC game_modes game_shell rasterbeat::app rasterbeat::audio rasterbeat::world)
if(NOT RASTERBEAT_FUZZ)
  return()
endif()

add_executable(fuzzer)
target_link_libraries(fuzzer PRIVATE fuzz_targets -fsanitize=fuzzer)

# Counting the branches of pixel and sample loops would slow the search, and only the readers compare their input
# with words that it has to find.
set(readers rb_song rb_io rb_app game_rules)
foreach(target IN LISTS readers ITEMS rb_world game_chart game_ride game_bounce game_raid game_hop)
  target_compile_options(${target} PRIVATE -fsanitize-coverage=inline-8bit-counters,pc-table)
endforeach()
foreach(target IN LISTS readers)
  target_compile_options(${target} PRIVATE -fsanitize-coverage=trace-cmp)
endforeach()
set_property(SOURCE ../src/gfx/font.cpp ../src/gfx/text.cpp TARGET_DIRECTORY rb_gfx APPEND
             PROPERTY COMPILE_OPTIONS -fsanitize=fuzzer-no-link)
