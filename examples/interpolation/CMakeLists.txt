kowaza_add_game(interpolation SOURCES interpolation.c)
