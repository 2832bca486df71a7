kowaza_add_game(rewind SOURCES rewind.c ASSETS ../assets)
