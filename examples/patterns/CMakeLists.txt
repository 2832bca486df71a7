kowaza_add_game(patterns SOURCES patterns.c ASSETS ../assets)
