include(samples.cmake)
kowaza_add_sample_scenes(kowaza::core
    camera_scenes.c clip_scenes.c contact_scenes.c core_scenes.c crowd_scenes.c motion_scenes.c
    pattern_scenes.c swarm_scenes.c task_scenes.c walking_scenes.c)

if(TARGET kowaza)
    kowaza_add_tests(LIBRARIES kowaza::kowaza SOURCES sheet_game.c NAMES sheet)
endif()
