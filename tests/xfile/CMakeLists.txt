if(NOT TARGET kowaza_data)
    return()
endif()

kowaza_add_tests(LIBRARIES kowaza::data SOURCES documents.c
    NAMES read errors leniency write bind bind_changes numbers property cases real samples)
kowaza_add_script_tests(locale)
if(TARGET kowaza_tool)
    kowaza_add_script_tests(tool assimp)
endif()
