kowaza_add_game(online SOURCES online.c)
