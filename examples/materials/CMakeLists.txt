kowaza_add_game(materials SOURCES materials.c ASSETS ../assets)
