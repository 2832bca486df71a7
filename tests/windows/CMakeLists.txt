# scripts/windows.sh runs package_test.sh, once there is a package.
if(WIN32)
    kowaza_add_tests(LIBRARIES kowaza::core NAMES os)
endif()
