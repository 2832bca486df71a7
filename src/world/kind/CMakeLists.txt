kowaza_add_sources(kowaza_core
    define.c fingerprint.c shape_bytes.c shapes.c terrain.c)
