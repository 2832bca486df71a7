kowaza_add_game(transforms SOURCES transforms.c ASSETS ../assets)
