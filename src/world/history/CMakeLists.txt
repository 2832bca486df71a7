kowaza_add_sources(kowaza_core
    capacities.c definitions.c input_log.c keyframes.c origin.c replay.c replay_play.c
    replay_read.c replay_write.c rewind.c rollback.c start.c)
kowaza_add_sources(kowaza_core take_over.c)
