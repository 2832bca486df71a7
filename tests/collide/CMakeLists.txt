kowaza_add_tests(LIBRARIES kowaza::core SOURCES reference.c NAMES shape pairs cast compound mask tile_push)
