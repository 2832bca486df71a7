kowaza_add_sources(kowaza_core
    clip.c cpu.c ease.c error.c file_output.c file_read.c hash.c hash_avx2.c maths.c path.c picture.c
    random.c shift_jis.c trigonometry.c utf8.c
    memory/allocator.c memory/arena.c memory/buffer.c memory/pool.c memory/scope.c memory/tracker.c)

if(WIN32)
    kowaza_add_sources(kowaza_core file_windows.c names_windows.c os_windows.c path_windows.c)
    target_link_libraries(kowaza_core PRIVATE shell32)
else()
    kowaza_add_sources(kowaza_core file_posix.c os_posix.c)
    set_property(SOURCE file_posix.c os_posix.c TARGET_DIRECTORY kowaza_core
                 PROPERTY COMPILE_DEFINITIONS ${KOWAZA_POSIX_DEFINITIONS})
    target_link_libraries(kowaza_core PUBLIC m PRIVATE pthread $<$<PLATFORM_ID:Darwin>:iconv>)
endif()

kowaza_use_xxhash(kowaza_core)
