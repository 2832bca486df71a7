kowaza_add_game(text SOURCES text.c ASSETS ../assets)
