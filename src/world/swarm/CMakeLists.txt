set(kernels kernels/arm_neon.c kernels/plain.c kernels/web_wasm.c kernels/x86_avx2.c
            kernels/x86_avx512.c)
kowaza_add_sources(kowaza_core
    bullets.c emit.c graze.c launch.c packing.c progress.c steering.c steering_rules_1.c step.c
    storage.c styles.c transfer.c views.c volleys.c ${kernels})

# A step runs with floating-point traps off. Knowing that, the compiler can vectorise plain C.
if(NOT MSVC)
    set_property(SOURCE ${kernels} TARGET_DIRECTORY kowaza_core
                 APPEND PROPERTY COMPILE_OPTIONS -fno-trapping-math)
endif()
