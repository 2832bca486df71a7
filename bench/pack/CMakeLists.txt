find_package(PkgConfig REQUIRED)
pkg_check_modules(physfs REQUIRED QUIET IMPORTED_TARGET GLOBAL physfs)
target_sources(kowaza-bench PRIVATE cases.c corpus.c readers.c)
target_link_libraries(kowaza-bench PRIVATE PkgConfig::physfs)
