kowaza_add_game(fairy SOURCES fairy.c)
