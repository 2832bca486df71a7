if(TARGET kowaza_tool)
    kowaza_add_script_tests(help new outputs)
endif()
