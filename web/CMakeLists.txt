add_executable(web_game)
rb_own_folder(web_game)
target_link_libraries(web_game PRIVATE game_menu game_modes rasterbeat::host)
rasterbeat_web_program(web_game web)

rasterbeat_web_program(rasterbeat node)

add_subdirectory(../examples ../examples)
rasterbeat_web_program(example_first web)

add_executable(bench_frame ../bench/frame/frame.cpp ../bench/harness.cpp)
rb_set_flags(bench_frame)
target_include_directories(bench_frame PRIVATE ../bench)
target_link_libraries(bench_frame PRIVATE game_modes game_shell rasterbeat::io)
rasterbeat_web_program(bench_frame node)

# What runs once, or waits for the player, is built small.
foreach(target rb_io game_store game_menu rasterbeat)
  target_compile_options(${target} PRIVATE -Oz)
endforeach()
