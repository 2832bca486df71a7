kowaza_add_game(scaling SOURCES scaling.c ASSETS ../assets)
