if(NOT TARGET kowaza)
    return()
endif()

kowaza_add_tests(LIBRARIES kowaza::kowaza PkgConfig::kowaza_sdl2 SOURCES stage.c lettering.c
                 NAMES sprite primitives sheet canvas window text unicode font_sorts memory
                       system_font world effects instances material)

# SDL2_ttf is the reference that the pixels of fonts are held against. Cross builds have none.
if(NOT CMAKE_CROSSCOMPILING)
    pkg_check_modules(draw_ttf REQUIRED QUIET IMPORTED_TARGET SDL2_ttf)
    kowaza_add_tests(LIBRARIES draw_sprite_shared PkgConfig::draw_ttf NAMES font)
endif()
