set(template ${CMAKE_CURRENT_SOURCE_DIR}/template)
set(files
    .gitignore CMakeLists.txt README.md icon.png main.c
    assets/boom.wav assets/jelly.png assets/orb.png assets/ship.png assets/shot.png assets/shot.wav
    assets/spark.png assets/stars.png
    tests/play.kwr)
list(TRANSFORM files PREPEND ${template}/ OUTPUT_VARIABLE paths)

set(embedded ${CMAKE_CURRENT_BINARY_DIR}/template_files.c)
add_custom_command(OUTPUT ${embedded}
    COMMAND ${CMAKE_COMMAND} -DFOLDER=${template} "-DFILES=${files}" -DOUTPUT=${embedded}
            -P ${CMAKE_CURRENT_SOURCE_DIR}/embed.cmake
    DEPENDS embed.cmake ${paths}
    VERBATIM)
add_library(kowaza_template OBJECT ${embedded})
target_include_directories(kowaza_template PRIVATE . ${PROJECT_SOURCE_DIR}/include)

target_sources(kowaza_tool PRIVATE new.c project.c write.c $<TARGET_OBJECTS:kowaza_template>)

# The template is built here too, so that it is held to the project's warnings and linter.
# After a change to its play, the target new_game_record records its replay again.
if(TARGET kowaza AND KOWAZA_BUILD_TESTS)
    kowaza_add_game(new_game SOURCES template/main.c ASSETS template/assets)
    set_target_properties(new_game PROPERTIES RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)
    add_custom_target(new_game_record COMMAND new_game --headless --record ${template}/tests/play.kwr
                      VERBATIM)
endif()
