kowaza_add_game(music SOURCES music.c ASSETS ../assets)
