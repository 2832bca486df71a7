kowaza_add_tests(LIBRARIES kowaza::core SOURCES scene.c runs.c
    NAMES chaos golden old_files reachable replay rewind rollback snapshot sync)
