if(NOT TARGET saucer)
    return()
endif()

add_library(saucer_tested STATIC ${PROJECT_SOURCE_DIR}/games/saucer/shell/profile.c)
target_include_directories(saucer_tested PUBLIC ${PROJECT_SOURCE_DIR}/games/saucer)
target_link_libraries(saucer_tested PUBLIC saucer_play)

kowaza_add_tests(LIBRARIES saucer_tested NAMES rules profile music)
kowaza_add_script_tests(demo clear data window save close practice language layout)
