if(NOT TARGET kowaza)
    return()
endif()

kowaza_add_tests(LIBRARIES kowaza::kowaza PkgConfig::kowaza_sdl2 PkgConfig::kowaza_SDL2_ttf
                 SOURCES stage.c
                 NAMES sprite primitives sheet canvas window text font memory world)
