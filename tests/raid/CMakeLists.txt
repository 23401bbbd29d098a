rb_add_tests(raid game_raid rasterbeat::io)
