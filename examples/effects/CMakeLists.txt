kowaza_add_game(effects SOURCES effects.c ASSETS ../assets)
