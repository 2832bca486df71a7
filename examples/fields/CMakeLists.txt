kowaza_add_game(fields SOURCES fields.c ASSETS ../assets)
