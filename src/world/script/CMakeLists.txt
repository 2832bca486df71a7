kowaza_add_sources(kowaza_core call.c define.c fork.c frames.c tween.c)
