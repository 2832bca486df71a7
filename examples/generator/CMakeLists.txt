kowaza_add_game(example-assets SOURCES main.c drawn.c computed.c sounds.c)
