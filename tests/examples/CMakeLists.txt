if(TARGET breakout)
    kowaza_add_script_tests(patterns readme run)
endif()

# Under the sanitizers this would take many minutes, and draw's own tests cover the same code there.
if(TEST examples.run AND NOT KOWAZA_SANITIZE)
    kowaza_add_script_tests(pictures)
    set_tests_properties(examples.pictures PROPERTIES LABELS slow TIMEOUT 900)
endif()
