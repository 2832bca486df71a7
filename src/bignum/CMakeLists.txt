kowaza_add_sources(kowaza_core
    big.c big_multiply.c big_read.c big_write.c digit_store.c digits.c digits_avx2.c field.c
    grouping.c kernels.c kernels/arm_neon.c kernels/plain.c kernels/x86_avx2.c limbs.c multiply.c
    pages.c plain_file.c scanner.c score.c score_text.c strip.c tasks.c transform.c)

# Not on Windows, where gcc cannot align the stack for these vectors.
string(TOLOWER "${CMAKE_SYSTEM_PROCESSOR}" processor)
if(processor MATCHES "^(x86_64|amd64)$" AND CMAKE_SIZEOF_VOID_P EQUAL 8 AND NOT WIN32)
    target_sources(kowaza_core PRIVATE kernels/x86_avx512.c)
    set_property(SOURCE kernels/x86_avx512.c TARGET_DIRECTORY kowaza_core
                 APPEND PROPERTY COMPILE_OPTIONS -mavx512f -mfma -mbmi -mbmi2)
    set_property(SOURCE kernels.c TARGET_DIRECTORY kowaza_core
                 APPEND PROPERTY COMPILE_DEFINITIONS KWI_HAS_AVX512)
endif()
