rb_add_bench(seek rasterbeat::audio)
target_compile_definitions(bench_seek PRIVATE RASTERBEAT_ROOT="${PROJECT_SOURCE_DIR}")
