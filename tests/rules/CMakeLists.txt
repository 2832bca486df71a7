kowaza_add_tests(LIBRARIES kowaza::core
    SOURCES contact_scenes.c motion_scenes.c pattern_scenes.c scenes.c swarm_scenes.c task_scenes.c
    NAMES samples)

add_executable(rules_record record.c ../time/scene.c)
target_link_libraries(rules_record PRIVATE rules_samples_shared)
set_target_properties(rules_record PROPERTIES
    RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/test-bin)

if(TARGET kowaza)
    kowaza_add_tests(LIBRARIES kowaza::kowaza SOURCES sheet_game.c NAMES sheet)
endif()
