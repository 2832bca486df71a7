find_package(PkgConfig REQUIRED)
pkg_check_modules(assimp REQUIRED QUIET IMPORTED_TARGET GLOBAL assimp)

target_sources(kowaza-bench PRIVATE xfile.c)
target_link_libraries(kowaza-bench PRIVATE PkgConfig::assimp)
