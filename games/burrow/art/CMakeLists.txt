# The target burrow_art makes the pictures and sounds in ../assets afresh. They are committed, so it
# is not part of the default build. The maps and tile sets there are edited in Tiled.
set(assets ${CMAKE_CURRENT_SOURCE_DIR}/../assets)
set(synth ${CMAKE_CURRENT_SOURCE_DIR}/../../saucer/art)

add_executable(burrow_pictures EXCLUDE_FROM_ALL pictures.c)
target_link_libraries(burrow_pictures PRIVATE kowaza::kowaza)
add_custom_target(burrow_art COMMAND burrow_pictures ${assets} VERBATIM)

find_package(PkgConfig REQUIRED)
pkg_check_modules(burrow_vorbis QUIET IMPORTED_TARGET vorbisenc vorbis ogg)
if(burrow_vorbis_FOUND)
    add_executable(burrow_audio EXCLUDE_FROM_ALL sounds.c ${synth}/synth.c ${synth}/audio_files.c)
    target_include_directories(burrow_audio PRIVATE ${synth})
    target_link_libraries(burrow_audio PRIVATE kowaza::core PkgConfig::burrow_vorbis)
    add_custom_command(TARGET burrow_art POST_BUILD COMMAND burrow_audio ${assets} VERBATIM)
    add_dependencies(burrow_art burrow_audio)
endif()
