find_package(ZLIB REQUIRED)
find_package(SQLite3 REQUIRED)
rb_add_tests(library game_store rasterbeat::io test_allocations ZLIB::ZLIB SQLite::SQLite3)
