// Runs of the scene, for the tests of snapshots, replays, rewind and rollback.
#ifndef KOWAZA_TESTS_TIME_RUNS_H
#define KOWAZA_TESTS_TIME_RUNS_H

#include "scene.h"
#include "support/support.h"

#include <kowaza/replay.h>
#include <kowaza/snapshot.h>

enum { RUN_FRAMES = 600 };

// The usual run, played up to `frame`.
kw_world *run_to(uint32_t frame, const kw_allocator *allocator);

// The hash of the usual run, which never stopped, on a frame up to RUN_FRAMES.
uint64_t hash_at(uint32_t frame);

// Plays on to `frame`, recording each step.
void record_to(kw_replay *replay, kw_world *world, uint32_t frame);

// Plays a file to its end in a new world, and returns the last hash.
uint64_t play_file(const kw_buffer *file, kw_replay_info *info);

int32_t cue_count(const kw_world *world);

#endif
