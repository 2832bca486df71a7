if(NOT TARGET burrow)
    return()
endif()

add_library(burrow_tested STATIC ${PROJECT_SOURCE_DIR}/games/burrow/progress.c)
target_include_directories(burrow_tested PUBLIC ${PROJECT_SOURCE_DIR}/games/burrow)
target_link_libraries(burrow_tested PUBLIC kowaza::kowaza)

kowaza_add_tests(LIBRARIES burrow_tested NAMES progress)
kowaza_add_script_tests(clear demo online)
