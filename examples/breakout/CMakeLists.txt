kowaza_add_game(breakout SOURCES breakout.c ASSETS ../assets)
