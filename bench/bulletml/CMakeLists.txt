include(${PROJECT_SOURCE_DIR}/tests/bulletml/reference.cmake)
if(NOT KOWAZA_HAS_LIBBULLETML)
    message(FATAL_ERROR "The benchmarks need libbulletml (Debian's libbulletml-dev)")
endif()

# A static library, since kowaza-bench is defined in a folder where C++ is not enabled.
kowaza_add_bulletml_reference(bench_bulletml_reference)
add_library(bench_bulletml_peer STATIC)
target_link_libraries(bench_bulletml_peer PUBLIC bench_bulletml_reference)
target_sources(kowaza-bench PRIVATE bulletml.c)
target_link_libraries(kowaza-bench PRIVATE bench_bulletml_peer)
set_target_properties(kowaza-bench PROPERTIES LINKER_LANGUAGE C)
