kowaza_add_game(lasers SOURCES lasers.c ASSETS ../assets)
