# The flags that every target of this project shares, and the functions that add targets.

set(CMAKE_C_STANDARD 11)
set(CMAKE_C_STANDARD_REQUIRED ON)
set(CMAKE_C_EXTENSIONS OFF)
set(CMAKE_RUNTIME_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/bin)
set(CMAKE_ARCHIVE_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)
set(CMAKE_LIBRARY_OUTPUT_DIRECTORY ${PROJECT_BINARY_DIR}/lib)

if(MSVC)
    add_compile_options(/W3 /utf-8 $<$<BOOL:${KOWAZA_WERROR}>:/WX>)
    add_compile_definitions(_CRT_SECURE_NO_WARNINGS)
else()
    add_compile_options(-Wall -Wextra -Wpedantic -Wshadow -Wvla -fno-math-errno
                        $<$<COMPILE_LANGUAGE:C>:-Wstrict-prototypes>
                        $<$<BOOL:${KOWAZA_WERROR}>:-Werror>)
endif()
if(KOWAZA_SANITIZE)
    add_compile_options(-fsanitize=address,undefined,float-cast-overflow -fno-sanitize-recover=all
                        -fno-omit-frame-pointer)
    add_link_options(-fsanitize=address,undefined)
endif()
if(KOWAZA_BUILD_FUZZERS)
    add_compile_options(-fsanitize=fuzzer-no-link)
endif()

# What a file needs in order to see the POSIX calls under strict C11.
set(KOWAZA_POSIX_DEFINITIONS _GNU_SOURCE _DARWIN_C_SOURCE _FILE_OFFSET_BITS=64)

# Adds each folder of `parent` that has a CMakeLists.txt.
function(kowaza_add_subdirectories parent)
    file(GLOB lists CONFIGURE_DEPENDS ${parent}/*/CMakeLists.txt)
    foreach(list IN LISTS lists)
        get_filename_component(folder ${list} DIRECTORY)
        add_subdirectory(${folder})
    endforeach()
endfunction()

# Writes `file` in the build folder, with a line MACRO(folder) for each subdirectory added so far.
function(kowaza_list_subdirectories macro file)
    get_directory_property(folders SUBDIRECTORIES)
    set(lines "")
    foreach(folder IN LISTS folders)
        get_filename_component(name ${folder} NAME)
        string(APPEND lines "${macro}(${name})\n")
    endforeach()
    file(CONFIGURE OUTPUT ${CMAKE_CURRENT_BINARY_DIR}/${file} CONTENT "${lines}")
endfunction()
