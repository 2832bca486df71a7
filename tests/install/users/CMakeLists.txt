# A program that needs one part of Kowaza: -DPART=core or data.
cmake_minimum_required(VERSION 3.21)
project(user LANGUAGES C)

find_package(kowaza 1.0 REQUIRED COMPONENTS ${PART})
add_executable(${PART} ${PART}.c)
target_link_libraries(${PART} PRIVATE kowaza::${PART})
