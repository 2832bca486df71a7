kowaza_add_sources(kowaza_core
    define.c fingerprint.c forms.c shape_bytes.c shapes.c sprite.c terrain.c)
