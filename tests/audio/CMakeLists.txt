if(NOT TARGET kowaza)
    return()
endif()
pkg_check_modules(audio_tests REQUIRED QUIET IMPORTED_TARGET vorbisenc vorbisfile vorbis ogg)
kowaza_add_tests(LIBRARIES kowaza::kowaza PkgConfig::audio_tests
                 SOURCES ../asset/fixture.c rig.c sound_files.c
                 NAMES formats voices music loops device)
