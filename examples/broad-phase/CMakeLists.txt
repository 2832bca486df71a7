kowaza_add_game(broad-phase SOURCES broad-phase.c)
