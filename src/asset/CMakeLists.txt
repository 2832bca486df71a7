kowaza_add_sources(kowaza assets.c reload.c grid.c image.c image_decode.c image_probe.c png_write.c)
kowaza_use_packages(kowaza sdl2 SDL2_image)
