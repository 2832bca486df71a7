kowaza_add_sources(kowaza
    assets.c reload.c grid.c image.c png_write.c
    decode/bitmap.c decode/bmp.c decode/bmp_pixels.c decode/exif.c decode/image_file.c
    decode/jpeg.c decode/png.c)
kowaza_use_packages(kowaza libpng libjpeg)
kowaza_add_sources(kowaza map.c)
