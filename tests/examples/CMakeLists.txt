if(TARGET breakout)
    kowaza_add_script_tests(patterns readme run)
endif()
