if(TARGET breakout)
    kowaza_add_script_tests(readme run)
endif()
