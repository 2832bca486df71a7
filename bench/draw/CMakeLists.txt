target_sources(kowaza-bench PRIVATE draw.c)
target_link_libraries(kowaza-bench PRIVATE PkgConfig::kowaza_sdl2)
