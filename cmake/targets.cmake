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

# Adds files to a library. *_avx2.c, *_avx512.c and *_neon.c are kept only for their processor.
function(kowaza_add_sources target)
    string(TOLOWER "${CMAKE_SYSTEM_PROCESSOR}" processor)
    foreach(source IN LISTS ARGN)
        if(source MATCHES "_avx(2|512)\\.c$")
            set(width ${CMAKE_MATCH_1})
            if(NOT processor MATCHES "^(x86_64|amd64)$" OR NOT CMAKE_SIZEOF_VOID_P EQUAL 8)
                continue()
            endif()
            set(flags -mavx2 -mfma -mbmi -mbmi2 -mpopcnt)
            if(width EQUAL 512)
                list(APPEND flags -mavx512f)
            endif()
            if(MSVC)
                set(flags /arch:AVX${width})
            elseif(MINGW AND CMAKE_C_COMPILER_ID STREQUAL "GNU")
                # On Windows gcc spills vectors with aligned moves to a stack that it did not align.
                list(APPEND flags -Wa,-muse-unaligned-vector-move)
            endif()
            set_property(SOURCE ${source} TARGET_DIRECTORY ${target}
                         APPEND PROPERTY COMPILE_OPTIONS ${flags})
        elseif(source MATCHES "_neon\\.c$" AND NOT processor MATCHES "^(aarch64|arm64)$")
            continue()
        endif()
        target_sources(${target} PRIVATE ${source})
    endforeach()
endfunction()

# Links a library to system packages, given by their pkg-config names.
function(kowaza_use_packages target)
    find_package(PkgConfig REQUIRED)
    foreach(package IN LISTS ARGN)
        string(MAKE_C_IDENTIFIER kowaza_${package} prefix)
        pkg_check_modules(${prefix} REQUIRED QUIET IMPORTED_TARGET GLOBAL ${package})
        target_link_libraries(${target} PRIVATE PkgConfig::${prefix})
    endforeach()
    set_property(TARGET ${target} APPEND PROPERTY KOWAZA_PACKAGES ${ARGN})
endfunction()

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
