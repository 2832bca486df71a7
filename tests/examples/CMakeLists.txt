if(TARGET breakout)
    kowaza_add_script_tests(run)
endif()
