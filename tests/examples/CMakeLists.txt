if(TARGET breakout)
    kowaza_add_script_tests(patterns pictures readme run)
endif()
