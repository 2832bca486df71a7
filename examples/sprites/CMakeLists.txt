kowaza_add_game(sprites SOURCES sprites.c ASSETS ../assets)
