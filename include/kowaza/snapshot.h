// A world's state as bytes, and its hash. Call these between steps, on a started world. They first
// finish any spawns and kills that were made since the last step.
#ifndef KOWAZA_SNAPSHOT_H
#define KOWAZA_SNAPSHOT_H

#include <kowaza/buffer.h>
#include <kowaza/error.h>
#include <kowaza/input.h>

KW_BEGIN_DECLS

// The same on every platform for the same state. Kinds marked `.looks` are left out.
KW_API uint64_t kw_world_hash(kw_world *world);

// A hash of the definitions that play depends on. Snapshots and replays must match it.
KW_API uint64_t kw_world_fingerprint(const kw_world *world);

// The bytes that a snapshot would take now. It follows what is alive, not the capacities.
KW_API size_t kw_snapshot_size(kw_world *world);

// Writes a snapshot and returns its size, or 0 when `capacity` is too small. It allocates nothing.
KW_API size_t kw_snapshot_write(kw_world *world, void *bytes, size_t capacity);

// Appends a snapshot. False when `out` has failed.
KW_API bool kw_snapshot_append(kw_world *world, kw_buffer *out);

// Puts the world in a snapshot's state. One that is damaged, truncated or from another game is
// refused with the cause, and the world stays as it was. It runs none of the game's code.
KW_API bool kw_snapshot_restore(kw_world *world, const void *bytes, size_t size, kw_error *error);

// kw_world_step, done twice from one snapshot. When the results differ, the game keeps state
// outside the world: it fails with KW_ERROR_MISMATCH, and names the first kind, task and byte that
// differ.
KW_API bool kw_world_step_checked(kw_world *world, const kw_input *inputs, kw_error *error);

KW_END_DECLS

#endif
