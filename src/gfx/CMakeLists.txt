rb_engine_module(gfx PUBLIC rasterbeat::core LIBRARIES libhwy)
target_include_directories(rb_gfx SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR})
