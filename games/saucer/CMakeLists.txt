add_library(saucer_play STATIC
    play/attacks.c play/boss.c play/bullets.c play/cave.c play/data.c play/director.c
    play/effects.c play/enemies.c play/loot.c play/pilot.c play/scenery.c play/score.c play/ship.c)
target_link_libraries(saucer_play PUBLIC kowaza::kowaza)

kowaza_add_game(saucer INSTALL ASSETS assets SOURCES
    main.c shell/hud.c shell/options.c shell/play.c shell/profile.c shell/scores.c shell/shell.c
    shell/storage.c shell/title.c shell/viewer.c shell/widgets.c)
target_link_libraries(saucer PRIVATE saucer_play)

# The key seals saves and opens a protected pack. A game of your own keeps its key out of sight.
file(STRINGS saucer.key key)
target_compile_definitions(saucer PRIVATE SAUCER_KEY="${key}")

add_subdirectory(art)
