find_package(PkgConfig REQUIRED)
pkg_check_modules(bench_gmp REQUIRED QUIET IMPORTED_TARGET GLOBAL gmp)
find_program(KOWAZA_DECIMAL_PYTHON python3 HINTS /usr/bin REQUIRED)

target_sources(kowaza-bench PRIVATE cases.c digits.c kernel.c text.c)
target_link_libraries(kowaza-bench PRIVATE PkgConfig::bench_gmp)
set_property(SOURCE text.c TARGET_DIRECTORY kowaza-bench
             PROPERTY COMPILE_DEFINITIONS DECIMAL_PYTHON="${KOWAZA_DECIMAL_PYTHON}")
if(TARGET kowaza_tool)
    add_dependencies(kowaza-bench kowaza_tool)
endif()
