kowaza_add_game(shapes SOURCES shapes.c)
