# The target saucer_art makes the files in ../assets afresh. They are committed, so it is not part
# of the default build.
set(assets ${CMAKE_CURRENT_SOURCE_DIR}/../assets)

add_executable(saucer_pictures EXCLUDE_FROM_ALL
               pictures.c paint.c actors.c bosses.c effects.c backdrops.c)
target_link_libraries(saucer_pictures PRIVATE kowaza::kowaza)
add_custom_target(saucer_art COMMAND saucer_pictures ${assets} VERBATIM)

find_package(PkgConfig REQUIRED)
pkg_check_modules(saucer_vorbis QUIET IMPORTED_TARGET vorbisenc vorbis ogg)
if(saucer_vorbis_FOUND)
    add_executable(saucer_audio EXCLUDE_FROM_ALL synth.c sounds.c songs.c audio_files.c)
    target_link_libraries(saucer_audio PRIVATE kowaza::core PkgConfig::saucer_vorbis)
    add_custom_command(TARGET saucer_art POST_BUILD COMMAND saucer_audio ${assets} VERBATIM)
    add_dependencies(saucer_art saucer_audio)
endif()
