kowaza_add_game(parallax SOURCES parallax.c ASSETS ../assets)
