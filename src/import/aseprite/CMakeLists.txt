kowaza_add_sources(kowaza_data blend.c cels.c draw.c layers.c palette.c read.c tags.c)
kowaza_use_packages(kowaza_data zlib)
