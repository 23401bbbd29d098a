find_path(UTFCPP_INCLUDE_DIR utf8.h PATH_SUFFIXES utf8cpp REQUIRED)
find_path(XXHASH_INCLUDE_DIR xxhash.h REQUIRED)
rb_engine_module(core LIBRARIES fmt libhwy)
target_include_directories(rb_core SYSTEM PRIVATE ${UTFCPP_INCLUDE_DIR} ${XXHASH_INCLUDE_DIR})
