if(NOT TARGET kowaza)
    return()
endif()
pkg_check_modules(audio_tests REQUIRED QUIET IMPORTED_TARGET vorbisenc vorbisfile vorbis ogg)
kowaza_add_tests(LIBRARIES kowaza::kowaza PkgConfig::audio_tests
                 SOURCES ../asset/fixture.c rig.c sound_files.c
                 NAMES formats samples wav ogg voices music loops device slow_file)
target_compile_definitions(audio_samples_test PRIVATE
    HAS_MP3=$<BOOL:${KOWAZA_MP3}> HAS_FLAC=$<BOOL:${KOWAZA_FLAC}> HAS_OPUS=$<BOOL:${KOWAZA_OPUS}>)
