# The project that scripts/determinism.sh builds for each platform. It needs no test library.
cmake_minimum_required(VERSION 3.21)
if(NOT CMAKE_SOURCE_DIR STREQUAL CMAKE_CURRENT_SOURCE_DIR)
    return()
endif()
project(kowaza_determinism LANGUAGES C)

set(KOWAZA_PARTS core CACHE STRING "")
add_subdirectory(../.. kowaza)

# Under Node.js the programs get this machine's files and environment, and a stack of its size.
# Linking at -O1 changes none of the arithmetic, and takes a tenth of the time.
if(EMSCRIPTEN)
    add_link_options(-O1 -sNODERAWFS -sEXIT_RUNTIME -sALLOW_MEMORY_GROWTH -sTOTAL_STACK=8MB
                     -sINITIAL_MEMORY=64MB "--pre-js=${PROJECT_SOURCE_DIR}/environment.js")
endif()

add_executable(golden ../time/golden_test.c ../time/scene.c)
add_executable(old_files ../time/old_files_test.c ../time/scene.c)
file(GLOB scenes ../rules/*scenes.c)
add_library(scenes OBJECT ${scenes})
add_executable(samples ../rules/samples_test.c)
add_executable(scene_hashes scene_hashes.c)
add_executable(kernels kernels.c)
target_link_libraries(golden PRIVATE kowaza::core)
target_link_libraries(old_files PRIVATE kowaza::core)
target_link_libraries(scenes PUBLIC kowaza::core)
target_link_libraries(samples PRIVATE scenes)
target_link_libraries(scene_hashes PRIVATE scenes)
target_link_libraries(kernels PRIVATE kowaza::core)

if(EMSCRIPTEN)
    add_executable(web_bench ../../bench/web/kernels.c ../../bench/world/storm.c)
    target_compile_definitions(web_bench PRIVATE _GNU_SOURCE)
    target_link_libraries(web_bench PRIVATE kowaza::core)
endif()
