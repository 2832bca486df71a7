kowaza_add_game(animation SOURCES animation.c ASSETS ../assets)
