rb_add_tests(raid game_raid game_hud rasterbeat::io)
