kowaza_add_tests(LIBRARIES kowaza::core NAMES score)
