kowaza_add_game(controls SOURCES controls.c)
