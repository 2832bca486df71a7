kowaza_add_game(platformer SOURCES platformer.c ASSETS ../assets)
