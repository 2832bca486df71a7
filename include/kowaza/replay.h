// A replay is how a run started, its inputs, and a hash now and then to prove that it is in step.
// Frames are the world's own numbers, as kw_frame gives them.
#ifndef KOWAZA_REPLAY_H
#define KOWAZA_REPLAY_H

#include <kowaza/buffer.h>
#include <kowaza/error.h>
#include <kowaza/input.h>

KW_BEGIN_DECLS

typedef struct kw_replay kw_replay;

typedef struct kw_replay_desc {
    int32_t hash_interval; // frames between hashes when recording; 0 means 30
    size_t seek_budget;    // bytes of keyframes kept while playing; 0 means 64 MiB
    const kw_allocator *allocator;
} kw_replay_desc;

typedef struct kw_replay_info {
    uint64_t seed;
    uint32_t first_frame; // 0, unless it starts from a snapshot
    uint32_t last_frame;  // the world's frame once all of it has been played
    bool cut_short;       // the file had no end, as after a crash: it holds its whole parts only
    int32_t rules;        // that it was recorded under
} kw_replay_info;

// Starts recording a started world from where it is now. `desc` may be NULL. NULL on failure.
KW_API kw_replay *kw_replay_create(kw_world *world, const kw_replay_desc *desc, kw_error *error);

// Notes the step that `world` has just made. After a rewind, that replaces what was recorded from
// there on. It fails when memory is out, or the step does not join on to the recording.
KW_API bool kw_replay_record(kw_replay *replay, kw_world *world, kw_error *error);

// Notes the step that `world` is about to make with `inputs`, one for each player. Flush after this
// and before the step, and the file of a run that crashes in that step plays into the same crash.
// Call kw_replay_record after the step all the same. It fails as that call does.
KW_API bool kw_replay_expect(kw_replay *replay, const kw_world *world, const kw_input *inputs,
                             kw_error *error);

// Appends the part of the file that earlier calls have not given yet. Add each part to the file as
// it comes, and a crash loses only what came after the last one. False when `out` has failed.
KW_API bool kw_replay_flush(kw_replay *replay, kw_buffer *out);

// Appends the whole file, which ends at the frame that `world` is on, if that is within the
// recording. With a NULL `world` it is all of it. False when `out` has failed.
KW_API bool kw_replay_write(const kw_replay *replay, kw_world *world, kw_buffer *out);

// Reads a file's bytes, and keeps no pointer to them. `desc` may be NULL. NULL on failure.
KW_API kw_replay *kw_replay_read(const void *bytes, size_t size, const kw_replay_desc *desc,
                                 kw_error *error);

// NULL is ignored.
KW_API void kw_replay_destroy(kw_replay *replay);

KW_API kw_replay_info kw_replay_get_info(const kw_replay *replay);

// Puts a world, with its kinds defined, at the replay's first frame. A replay of another game or
// version is refused, and the world stays as it was.
KW_API bool kw_replay_start(kw_replay *replay, kw_world *world, kw_error *error);

// The recorded inputs, one for each player, of the step that leaves `frame`. NULL outside the
// replay. Valid until it is changed or destroyed.
KW_API const kw_input *kw_replay_inputs(const kw_replay *replay, uint32_t frame);

// Plays one frame. It fails with KW_ERROR_MISMATCH, naming the frame, when the run is out of step,
// and with KW_ERROR_LIMIT at the end.
KW_API bool kw_replay_step(kw_replay *replay, kw_world *world, kw_error *error);

// Goes forwards or back to `frame`, or to the nearer end, and leaves no cues. It fails as
// kw_replay_step does.
KW_API bool kw_replay_seek(kw_replay *replay, kw_world *world, uint32_t frame, kw_error *error);

KW_END_DECLS

#endif
