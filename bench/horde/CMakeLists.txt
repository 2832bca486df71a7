kowaza_add_sources(kowaza-bench cases.c game.c plain.c plain_hazards.c scene.c)
