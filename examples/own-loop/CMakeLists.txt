kowaza_add_game(own-loop SOURCES own-loop.c ASSETS ../assets)
