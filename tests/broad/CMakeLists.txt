kowaza_add_tests(LIBRARIES kowaza::core SOURCES scene.c NAMES pairs query swarm rules batch)
