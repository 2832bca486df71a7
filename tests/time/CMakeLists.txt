kowaza_add_tests(LIBRARIES kowaza::core SOURCES scene.c runs.c
    NAMES chaos golden hit_stop old_files large_state patch reachable replay resume rewind rollback
          rules snapshot sync)
