# Gives each library the vector kernels of the processor that it is compiled for.
#
# The code calls a kernel under a macro of base/cpu.h, so the compiler is asked for that same macro.
# CMAKE_SYSTEM_PROCESSOR could disagree: a toolchain file may leave it out, and flags may change the
# processor.

include(CheckCSourceCompiles)

function(_kowaza_ask_compiler result macro)
    set(CMAKE_TRY_COMPILE_TARGET_TYPE STATIC_LIBRARY)
    set(CMAKE_REQUIRED_QUIET ON)
    set(CMAKE_REQUIRED_INCLUDES ${PROJECT_SOURCE_DIR}/include ${PROJECT_SOURCE_DIR}/src)
    check_c_source_compiles("#include \"base/cpu.h\"\nchar answer[${macro} ? 1 : -1];" ${result})
endfunction()

_kowaza_ask_compiler(KOWAZA_HAS_AVX2 KWI_HAS_AVX2)
_kowaza_ask_compiler(KOWAZA_HAS_NEON KWI_HAS_NEON)
_kowaza_ask_compiler(KOWAZA_HAS_WASM KWI_HAS_WASM)

function(_kowaza_get_vector_flags result source)
    set(flags "")
    if(source MATCHES "_avx(2|512)\\.c$")
        set(width ${CMAKE_MATCH_1})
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
    elseif(source MATCHES "_wasm\\.c$" AND KOWAZA_HAS_WASM)
        set(flags -msimd128)
    endif()
    set(${result} "${flags}" PARENT_SCOPE)
endfunction()

# A universal build for macOS compiles each file for both processors. So a kernel is included by a
# small file that hides it from the other processor.
function(_kowaza_add_universal_kernel target source family flags)
    get_filename_component(path ${source} ABSOLUTE)
    set(wrapper ${CMAKE_CURRENT_BINARY_DIR}/universal/${source})
    file(CONFIGURE OUTPUT ${wrapper} CONTENT
         "#include \"base/cpu.h\"\n#if KWI_HAS_${family}\n#include \"${path}\"\n#endif\n")
    list(TRANSFORM flags PREPEND "-Xarch_x86_64;")
    set_property(SOURCE ${wrapper} TARGET_DIRECTORY ${target}
                 APPEND PROPERTY COMPILE_OPTIONS ${flags})
    target_sources(${target} PRIVATE ${wrapper})
endfunction()

# Adds files to a library. *_avx2.c, *_avx512.c, *_neon.c and *_wasm.c are kept only for their
# processor.
function(kowaza_add_sources target)
    list(LENGTH CMAKE_OSX_ARCHITECTURES processors)
    foreach(source IN LISTS ARGN)
        if(source MATCHES "_avx(2|512)\\.c$")
            set(family AVX2)
        elseif(source MATCHES "_neon\\.c$")
            set(family NEON)
        elseif(source MATCHES "_wasm\\.c$")
            set(family WASM)
        else()
            target_sources(${target} PRIVATE ${source})
            continue()
        endif()
        _kowaza_get_vector_flags(flags ${source})
        if(APPLE AND processors GREATER 1)
            _kowaza_add_universal_kernel(${target} ${source} ${family} "${flags}")
        elseif(KOWAZA_HAS_${family})
            set_property(SOURCE ${source} TARGET_DIRECTORY ${target}
                         APPEND PROPERTY COMPILE_OPTIONS ${flags})
            target_sources(${target} PRIVATE ${source})
        endif()
    endforeach()
endfunction()
