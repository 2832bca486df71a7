kowaza_add_sources(kowaza_core
    input_log.c keyframes.c replay.c replay_read.c replay_write.c rewind.c rollback.c start.c)
