kowaza_add_game(carving SOURCES carving.c ASSETS ../assets)
