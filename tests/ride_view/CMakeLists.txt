rb_add_tests(ride_view game_ride game_hud rasterbeat::io)
