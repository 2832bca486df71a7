kowaza_add_tests(LIBRARIES kowaza::core NAMES clip)
if(NOT TARGET kowaza OR NOT KOWAZA_IMPORT_ASEPRITE)
    return()
endif()
pkg_check_modules(sprite_tests REQUIRED QUIET IMPORTED_TARGET zlib)
kowaza_add_tests(LIBRARIES kowaza::kowaza PkgConfig::sprite_tests
                 SOURCES ../asset/fixture.c ase_writer.c
                 NAMES aseprite refusals game)
if(TARGET kowaza_tool)
    kowaza_add_script_tests(tool real)
endif()
