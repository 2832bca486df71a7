if(NOT TARGET kowaza_data)
    return()
endif()

kowaza_add_tests(LIBRARIES kowaza::data PkgConfig::kowaza_libsodium PkgConfig::kowaza_libzstd
    SOURCES fixture.c zip_writer.c
    NAMES name key vfs folder write zip zip_entries output_check damage forgery failure format large)
if(TARGET kowaza_tool)
    kowaza_add_script_tests(tool interrupt)
endif()
