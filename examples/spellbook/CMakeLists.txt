kowaza_add_game(spellbook SOURCES main.c patterns.c ASSETS ../assets)
