kowaza_add_sources(kowaza
    assets.c reload.c grid.c image.c map.c png_write.c
    decode/bitmap.c decode/bmp.c decode/bmp_pixels.c decode/exif.c decode/image_file.c
    decode/aseprite.c decode/png.c)
kowaza_reach_importers(kowaza decode/aseprite.c aseprite)
kowaza_use_packages(kowaza libpng)

option(KOWAZA_JPEG "Read JPEG files (needs libjpeg-turbo)" ON)
if(KOWAZA_JPEG)
    kowaza_add_sources(kowaza decode/jpeg.c)
    kowaza_use_packages(kowaza libjpeg)
else()
    kowaza_add_sources(kowaza decode/jpeg_left_out.c)
endif()
