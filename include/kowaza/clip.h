// Named clips of animation, and slices: the pivots and hit boxes that are drawn on a sprite.
// An Aseprite file brings its own. For any other sheet, list the clips in the kind's definition.
#ifndef KOWAZA_CLIP_H
#define KOWAZA_CLIP_H

#include <kowaza/maths.h>

KW_BEGIN_DECLS

typedef struct kw_world kw_world;
typedef struct kw_task kw_task;

// ---- Playing. The task's kind must have a `clip` or `clips`, and `name` must be one of them.

// Starts the clip, unless the task is playing it already. So it can be called in every step.
KW_API void kw_clip_play(kw_world *world, kw_task *task, const char *name);

// The same, but a clip that would loop stops on its last frame.
KW_API void kw_clip_play_once(kw_world *world, kw_task *task, const char *name);

// Takes the task's clip back to its beginning.
KW_API void kw_clip_restart(kw_world *world, kw_task *task);

KW_API bool kw_clip_is_playing(const kw_world *world, const kw_task *task, const char *name);

// Whether the clip's last frame has had all its time. A loop has ended from its first time round.
KW_API bool kw_clip_has_ended(const kw_world *world, const kw_task *task);

// Whether the frame that the task shows has the slice `name`. If so, its place in the world goes to
// `box`. It flips with the task, but does not turn or scale. Asserts that the sprite has the name.
KW_API bool kw_task_slice(const kw_world *world, const kw_task *task, const char *name,
                          kw_rect *box);

// ---- The data.

enum { KW_CLIP_MAX_FRAMES = 8192, KW_CLIP_MAX_NUMBER = 65535 };

typedef enum kw_clip_direction {
    KW_CLIP_FORWARD,
    KW_CLIP_REVERSE,
    KW_CLIP_PING_PONG,         // there and back, without showing either end twice
    KW_CLIP_PING_PONG_REVERSE, // the same, from the last frame
} kw_clip_direction;

// A run of frames on a sheet. No number here may be above KW_CLIP_MAX_NUMBER.
typedef struct kw_clip {
    const char *name;
    int32_t first;
    int32_t count; // up to KW_CLIP_MAX_FRAMES; 0 means 1
    int32_t hold;  // steps for which each frame shows; 0 means 1
    kw_clip_direction direction;
    int32_t passes; // over the frames, before it stops; there and back is two. 0 loops for ever
    const int32_t *milliseconds; // in place of `hold`, a time for each frame; may be NULL
} kw_clip;

// Where a slice lies from one frame on, in pixels from the frame's top left corner.
typedef struct kw_slice_key {
    int32_t frame;
    kw_recti box;  // an empty one hides the slice
    kw_vec2 pivot; // the middle of the box, unless one was set
} kw_slice_key;

typedef struct kw_slice {
    const char *name;
    const kw_slice_key *keys; // in order of their frames
    int32_t key_count;
} kw_slice;

// What a sprite's file says of its frames.
typedef struct kw_sheet_info {
    int32_t frame_width, frame_height, frame_count;
    const kw_clip *clips;
    int32_t clip_count;
    const kw_slice *slices;
    int32_t slice_count;
    const kw_slice *pivot; // the one of `slices` whose pivot is the sprite's; may be NULL
} kw_sheet_info;

// The frame that shows `age` steps after the clip's start. A negative age counts as 0.
KW_API int32_t kw_clip_frame(const kw_clip *clip, int32_t age);

// How many steps a clip lasts, or one round of a loop.
KW_API int32_t kw_clip_length(const kw_clip *clip);

// NULL when the slice is not on that frame.
KW_API const kw_slice_key *kw_slice_at(const kw_slice *slice, int32_t frame);

// A frame's pivot, in pixels from its middle. Zero when it has none.
KW_API kw_vec2 kw_sheet_pivot(const kw_sheet_info *sheet, int32_t frame);

KW_END_DECLS

#endif
