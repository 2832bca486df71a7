kowaza_add_sources(kowaza-bench cases.c danmaku.c falling.c homing.c rollback.c scene.c terrain.c timelines.c)
