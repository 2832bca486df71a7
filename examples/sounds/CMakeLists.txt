kowaza_add_game(sounds SOURCES sounds.c ASSETS ../assets)
