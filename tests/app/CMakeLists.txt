if(NOT TARGET kowaza)
    return()
endif()

pkg_check_modules(app_sdl2 REQUIRED QUIET IMPORTED_TARGET sdl2)
add_library(app_scene STATIC scene.c)
target_link_libraries(app_scene PUBLIC kowaza::kowaza)

kowaza_add_tests(LIBRARIES app_scene SOURCES fixture.c NAMES playback crash cues lifetime)
# These reach inside the library, which a shared one does not allow.
if(NOT BUILD_SHARED_LIBS)
    kowaza_add_tests(LIBRARIES app_scene PkgConfig::app_sdl2 SOURCES fixture.c devices.c
                     NAMES controls bindings extras pads pacer loop edit_loop)
endif()

kowaza_add_game(app_probe SOURCES probe.c ASSETS samples)
target_link_libraries(app_probe PRIVATE app_scene)
kowaza_add_script_tests(flags replay take_over assets window no_sound)
