kowaza_add_sources(kowaza_core
    actions.c bodies.c clock.c contacts.c cue.c death.c define.c emit.c field.c fingerprint.c
    input.c input_log.c kernels_avx2.c kernels_avx512.c kernels_neon.c kernels_plain.c
    keyframes.c kind_shapes.c meeting.c move.c mover.c replay.c
    replay_read.c replay_write.c resolve.c restore.c rewind.c rollback.c selection.c
    shape_bytes.c sink.c snapshot_read.c snapshot_write.c sort.c step.c swarm.c swarm_contacts.c
    swarm_step.c task.c tasks.c terrain.c touches.c world.c)
