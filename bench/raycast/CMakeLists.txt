rb_add_bench(raycast rasterbeat::render)
set_source_files_properties(textbook.cpp PROPERTIES COMPILE_OPTIONS "-O3;-march=native;-ffp-contract=fast")
