// Rollback for netplay. The world steps at once, guessing that a remote player still holds what
// they last held, and is corrected when their true input arrives. The transport is the game's.
//
// On each frame: kw_rollback_add_input for the local player and for whatever has arrived, and then
// kw_rollback_step, if kw_rollback_can_step.
#ifndef KOWAZA_ROLLBACK_H
#define KOWAZA_ROLLBACK_H

#include <kowaza/allocator.h>
#include <kowaza/error.h>
#include <kowaza/input.h>

KW_BEGIN_DECLS

typedef struct kw_rollback kw_rollback;

typedef struct kw_rollback_desc {
    int32_t window; // most frames that may rest on guesses, up to 120; 0 means 8
    const kw_allocator *allocator;
} kw_rollback_desc;

typedef struct kw_rollback_info {
    uint32_t confirmed_frame;               // every input before this frame is known
    uint32_t first_missing[KW_MAX_PLAYERS]; // the first frame whose input is not known, by player
    uint64_t corrections;
    uint64_t frames_repeated;
} kw_rollback_info;

// Takes over the stepping of a started world, which must outlive it. `desc` may be NULL.
// NULL on failure.
KW_API kw_rollback *kw_rollback_create(kw_world *world, const kw_rollback_desc *desc,
                                       kw_error *error);

// NULL is ignored.
KW_API void kw_rollback_destroy(kw_rollback *rollback);

// Gives a player's true input for the step that leaves `frame`, in any order and as often as it
// arrives. It refuses a player who is not in the game, an input that contradicts an earlier one,
// and a frame more than 256 past the confirmed one, or past the world's if that is earlier.
KW_API bool kw_rollback_add_input(kw_rollback *rollback, int32_t player, uint32_t frame,
                                  kw_input input, kw_error *error);

// False while the window is full: wait for input.
KW_API bool kw_rollback_can_step(const kw_rollback *rollback);

// Corrects the world if a guess was wrong, and makes one new step, whose cues are the only ones
// left. It fails when memory is out, and with KW_ERROR_LIMIT when the window is full.
KW_API bool kw_rollback_step(kw_rollback *rollback, kw_error *error);

// Only corrects the world, as at the end of a match.
KW_API bool kw_rollback_correct(kw_rollback *rollback, kw_error *error);

KW_API kw_rollback_info kw_rollback_get_info(const kw_rollback *rollback);

KW_END_DECLS

#endif
