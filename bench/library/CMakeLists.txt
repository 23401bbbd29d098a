rb_add_bench(library game_store)
