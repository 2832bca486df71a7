target_sources(kowaza-bench PRIVATE cases.c laser.c level.c sliders.c sliders_peer.c sliders_world.c)
