target_sources(kowaza-bench PRIVATE draw.c scene.c)
target_link_libraries(kowaza-bench PRIVATE PkgConfig::kowaza_sdl2)
