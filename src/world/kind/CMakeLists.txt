kowaza_add_sources(kowaza_core
    clips.c define.c fingerprint.c forms.c shape_bytes.c shapes.c sprite.c terrain.c
    references.c timeline_define.c timeline_digest.c timeline_tracks.c)
