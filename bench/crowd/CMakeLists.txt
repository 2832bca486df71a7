find_path(KOWAZA_CHIPMUNK_INCLUDE chipmunk/chipmunk.h REQUIRED)
find_library(KOWAZA_CHIPMUNK_LIBRARY chipmunk REQUIRED)

target_sources(kowaza-bench PRIVATE chipmunk_peer.c crowd.c crowd_bench.c shots.c)
target_include_directories(kowaza-bench SYSTEM PRIVATE ${KOWAZA_CHIPMUNK_INCLUDE})
target_link_libraries(kowaza-bench PRIVATE ${KOWAZA_CHIPMUNK_LIBRARY})
