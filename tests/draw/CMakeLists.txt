if(NOT TARGET kowaza)
    return()
endif()

# SDL2_ttf is the reference that the pixels of fonts are held against.
pkg_check_modules(draw_ttf REQUIRED QUIET IMPORTED_TARGET SDL2_ttf)
kowaza_add_tests(LIBRARIES kowaza::kowaza PkgConfig::kowaza_sdl2 PkgConfig::draw_ttf
                 SOURCES stage.c lettering.c
                 NAMES sprite primitives sheet canvas window text font unicode font_sorts memory
                       system_font world effects instances material)
