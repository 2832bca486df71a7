// Rewinding live play: a history of keyframes and inputs, within a budget of memory.
// Old keyframes are thinned out first, so a recent frame is quick to reach and an old one slower.
// When the budget holds only a few keyframes, the oldest frames are forgotten to keep that true.
#ifndef KOWAZA_REWIND_H
#define KOWAZA_REWIND_H

#include <kowaza/allocator.h>
#include <kowaza/error.h>
#include <kowaza/id.h>

KW_BEGIN_DECLS

typedef struct kw_rewind kw_rewind;

typedef struct kw_rewind_desc {
    size_t budget;    // bytes; 0 means 64 MiB. Two keyframes are kept even if they are larger
    int32_t interval; // frames between keyframes; 0 means 30
    const kw_allocator *allocator;
} kw_rewind_desc;

typedef struct kw_rewind_info {
    uint32_t first_frame; // the range that can be reached
    uint32_t last_frame;
    size_t bytes;
    bool budget_too_small; // for this state: it is exceeded, or has cost the oldest frames
} kw_rewind_info;

// Starts a history of a started world from where it is now. `desc` may be NULL. NULL on failure.
// The world must outlive it. Make a new history when the world starts over, is restored, or is
// changed between steps: only inputs are recorded.
KW_API kw_rewind *kw_rewind_create(kw_world *world, const kw_rewind_desc *desc, kw_error *error);

// NULL is ignored.
KW_API void kw_rewind_destroy(kw_rewind *history);

// Notes the step that the world has just made. After a seek, that replaces the old future.
// It fails only when memory is out; the history then starts afresh as soon as it can.
KW_API bool kw_rewind_record(kw_rewind *history, kw_error *error);

// Puts the world at `frame`, or at the nearer end of the range, and leaves no cues.
KW_API bool kw_rewind_seek(kw_rewind *history, uint32_t frame, kw_error *error);

KW_API kw_rewind_info kw_rewind_get_info(const kw_rewind *history);

KW_END_DECLS

#endif
