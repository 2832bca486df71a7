if(NOT TARGET kowaza)
    return()
endif()
pkg_check_modules(asset_tests REQUIRED QUIET IMPORTED_TARGET zlib libjpeg)
kowaza_add_tests(LIBRARIES kowaza::kowaza PkgConfig::asset_tests
                 SOURCES fixture.c image_checks.c image_files.c
                 NAMES assets reload image png bmp jpeg)
