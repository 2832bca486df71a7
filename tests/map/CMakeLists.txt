if(NOT TARGET kowaza OR NOT KOWAZA_IMPORT_TILED OR NOT KOWAZA_IMPORT_LDTK)
    return()
endif()

kowaza_add_tests(LIBRARIES kowaza::kowaza PkgConfig::kowaza_sdl2 SOURCES fixture.c
    NAMES read errors collision play camera draw opengl)
include(../rules/samples.cmake)
kowaza_add_sample_scenes(kowaza::data sample_scene.c)

add_executable(map_compare compare.c)
target_link_libraries(map_compare PRIVATE kowaza::kowaza)
set_target_properties(map_compare PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
if(TARGET kowaza_tool)
    kowaza_add_script_tests(tool real)
endif()
