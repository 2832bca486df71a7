kowaza_add_tests(LIBRARIES kowaza::core SOURCES fixture.c
    NAMES contact define field model motion swarm swarm_model task terrain world)
