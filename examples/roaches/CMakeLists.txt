kowaza_add_game(roaches SOURCES roaches.c ASSETS ../assets)
