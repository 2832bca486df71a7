cmake_minimum_required(VERSION 3.21)
project(game LANGUAGES C)

if(NOT CMAKE_BUILD_TYPE AND NOT CMAKE_CONFIGURATION_TYPES)
    set(CMAKE_BUILD_TYPE Release CACHE STRING "The type of build" FORCE)
endif()
set(CMAKE_EXPORT_COMPILE_COMMANDS ON) # for editors

# The hint is where Kowaza was when this game was made. The usual places are searched too.
find_package(kowaza @VERSION@ REQUIRED COMPONENTS kowaza HINTS "@PREFIX@")

kowaza_add_game(game SOURCES main.c ASSETS assets)
set_target_properties(game PROPERTIES OUTPUT_NAME "@NAME@"@PLACE@)

# A local variable does not survive a script's wait, and these warnings find one that is used after
# it. GCC finds them only while it optimises, and misses some if it folds constants first.
if(CMAKE_C_COMPILER_ID STREQUAL "GNU")
    target_compile_options(game PRIVATE -Wall -Wmaybe-uninitialized -fno-tree-ccp $<$<CONFIG:Debug>:-O1>)
elseif(MSVC)
    target_compile_options(game PRIVATE /w14701 /w14703)
else()
    target_compile_options(game PRIVATE -Wall -Wconditional-uninitialized)
endif()

# The test plays a replay, and fails if play no longer goes as it was recorded.
# The target `record` makes the replay afresh, with the game's demo at the controls.
enable_testing()
set(replay "${PROJECT_SOURCE_DIR}/tests/play.kwr")
add_test(NAME replay COMMAND game --headless --check-sync --replay "${replay}")
add_custom_target(record COMMAND game --headless --record "${replay}" VERBATIM)

# `kowaza ship --for web -o dist` makes the game ready for players; so do linux and windows.
kowaza_ship_game(game ICON icon.png)
