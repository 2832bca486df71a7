kowaza_add_game(shake SOURCES shake.c ASSETS ../assets)
