kowaza_add_tests(LIBRARIES kowaza::core SOURCES fixture.c
    NAMES contact crowd crush define field grid_contact model motion riding route selection sliding swarm
        swarm_model sweep task terrain world)
kowaza_add_tests(LIBRARIES kowaza::core SOURCES room.c fixture.c NAMES rooms)
kowaza_add_tests(LIBRARIES kowaza::core SOURCES fixture.c
    NAMES bullet_corners bullet_faults bullet_grid bullet_options named_script timeline
        timeline_restore)
kowaza_add_tests(LIBRARIES kowaza::core SOURCES fixture.c NAMES horde_contact plain_contact profile push query_model)
kowaza_add_tests(LIBRARIES kowaza::core SOURCES course.c fixture.c NAMES walking platform coast)
