if(NOT TARGET kowaza)
    return()
endif()

add_library(net_game STATIC game.c network.c)
target_link_libraries(net_game PUBLIC kowaza::kowaza)
kowaza_add_tests(LIBRARIES net_game NAMES menu)
# These reach inside the library, which a shared one does not allow.
if(NOT BUILD_SHARED_LIBS)
    kowaza_add_tests(LIBRARIES net_game SOURCES peer.c table.c
                     NAMES link handshake cues ending untrusted)
endif()

if(NOT KOWAZA_ENET)
    return()
endif()
if(NOT BUILD_SHARED_LIBS)
    kowaza_add_tests(LIBRARIES kowaza::kowaza PkgConfig::kowaza_libenet NAMES udp)
endif()
kowaza_add_game(net_probe SOURCES probe.c)
target_link_libraries(net_probe PRIVATE net_game)
kowaza_add_script_tests(processes refusals window)
