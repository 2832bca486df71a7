kowaza_add_game(bulletml SOURCES bulletml.c ASSETS ../assets)
