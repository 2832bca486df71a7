kowaza_add_game(burrow INSTALL ASSETS assets SOURCES
    director.c hud.c main.c pilot.c progress.c rabbit.c things.c)

# The key seals saves and opens a protected pack. A game of your own keeps its key out of sight.
file(STRINGS burrow.key key)
target_compile_definitions(burrow PRIVATE BURROW_KEY="${key}")

add_subdirectory(art)
