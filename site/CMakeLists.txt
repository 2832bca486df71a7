# What `make web` ships: each game, and one program that holds all the examples, so that it is
# linked and downloaded only once. build.sh puts the pages round them.
cmake_minimum_required(VERSION 3.21)
project(kowaza_site LANGUAGES C)
find_package(kowaza REQUIRED)
get_filename_component(root .. ABSOLUTE)

file(GLOB games CONFIGURE_DEPENDS RELATIVE ${root}/games ${root}/games/*)
foreach(game IN LISTS games)
    add_subdirectory(${root}/games/${game} ${game})
    set(key "")
    if(EXISTS ${root}/games/${game}/${game}.key)
        set(key KEY_FILE ${root}/games/${game}/${game}.key)
    endif()
    kowaza_ship_game(${game} NAME ship-${game} ${key})
endforeach()

kowaza_add_game(examples SOURCES examples.c ASSETS ${root}/examples/assets)
kowaza_ship_game(examples NAME ship-examples)

# The gallery lists the examples that have a window. Each one's main is renamed.
file(STRINGS ${root}/examples/gallery.txt names REGEX "^[a-z]")
list(TRANSFORM names REPLACE " .*" "")
set(table "")
foreach(name IN LISTS names)
    string(MAKE_C_IDENTIFIER ${name}_main entry)
    file(GLOB sources ${root}/examples/${name}/*.c)
    set_property(SOURCE ${sources} PROPERTY COMPILE_DEFINITIONS main=${entry})
    target_sources(examples PRIVATE ${sources})
    string(APPEND table "EXAMPLE(\"${name}\", ${entry})\n")
endforeach()
file(CONFIGURE OUTPUT example_table.h CONTENT "${table}")
target_include_directories(examples PRIVATE ${PROJECT_BINARY_DIR})
