kowaza_add_game(stress SOURCES stress.c ASSETS ../assets)
