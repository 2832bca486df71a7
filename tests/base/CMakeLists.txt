kowaza_add_tests(LIBRARIES kowaza::core NAMES buffer file maths memory random text)
