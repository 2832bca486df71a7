kowaza_add_game(rollback SOURCES rollback.c duel.c link.c ASSETS ../assets)
