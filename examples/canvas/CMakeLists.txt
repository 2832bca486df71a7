kowaza_add_game(canvas SOURCES canvas.c ASSETS ../assets)
