# A game in C++, in a project that does not enable C at all.
cmake_minimum_required(VERSION 3.21)
project(rings LANGUAGES CXX)

set(CMAKE_CXX_STANDARD 11)
set(CMAKE_CXX_EXTENSIONS OFF)
set(CMAKE_EXPORT_COMPILE_COMMANDS ON)
add_compile_options(-Wall -Wextra -Wpedantic -Werror)

find_package(kowaza REQUIRED)
find_package(kowaza REQUIRED COMPONENTS core) # asking again does no harm
kowaza_add_game(rings SOURCES rings.cpp)
