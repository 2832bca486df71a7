# Each NAME_fuzz.c here becomes the program NAME_fuzz.
file(GLOB sources CONFIGURE_DEPENDS *_fuzz.c)
foreach(source IN LISTS sources)
    get_filename_component(target ${source} NAME_WE)
    add_executable(${target} ${source})
    target_include_directories(${target} PRIVATE ${PROJECT_SOURCE_DIR}/src ${PROJECT_SOURCE_DIR}/tests)
    target_link_libraries(${target} PRIVATE kowaza::kowaza)
    target_link_options(${target} PRIVATE -fsanitize=fuzzer)
endforeach()

file(GLOB scenes CONFIGURE_DEPENDS ${PROJECT_SOURCE_DIR}/tests/rules/*scenes.c)
target_sources(snapshot_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/tests/time/scene.c ${scenes})
# A forged snapshot gives a scene any numbers at all, and only the library must cope with those.
set_source_files_properties(${scenes} PROPERTIES COMPILE_OPTIONS -fno-sanitize=signed-integer-overflow)
target_sources(replay_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/tests/time/scene.c)

find_package(PkgConfig REQUIRED)
pkg_check_modules(ogg REQUIRED QUIET IMPORTED_TARGET ogg)
target_link_libraries(sound_fuzz PRIVATE PkgConfig::ogg)
target_sources(match_fuzz PRIVATE ${PROJECT_SOURCE_DIR}/tests/net/game.c
    ${PROJECT_SOURCE_DIR}/tests/net/network.c ${PROJECT_SOURCE_DIR}/tests/net/peer.c)
