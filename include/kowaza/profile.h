// Where a step's time goes. The debug overlay shows this; a game can also read it itself.
//
//     static kw_profile profile;
//     kw_world_set_profile(world, &profile);
//     ... some steps ...
//     printf("%g s a step\n", profile.kind_seconds[FAIRY] / profile.steps);
#ifndef KOWAZA_PROFILE_H
#define KOWAZA_PROFILE_H

#include <kowaza/kind.h>

KW_BEGIN_DECLS

typedef enum kw_phase {
    KW_PHASE_UPDATE,   // `update` callbacks, scripts and BulletML
    KW_PHASE_PUSH,     // working out the pushes of `pushed_by`
    KW_PHASE_MOVE,     // fields, and moving tasks
    KW_PHASE_BULLETS,  // timelines, and moving swarms
    KW_PHASE_CONTACTS, // finding them, and `hit` callbacks
    KW_PHASE_LATE,     // `late` callbacks
    KW_PHASE_REMOVE,   // `die` callbacks, and removing the dead
    KW_PHASE_COUNT,
} kw_phase;

// Totals, in seconds of real time. They are not state: play must not depend on them.
typedef struct kw_profile {
    uint32_t steps;
    double phase_seconds[KW_PHASE_COUNT]; // together, the whole of those steps
    // The same time again, where it belongs to one kind. A task's kind has its callbacks, its
    // sliding and its contacts with tasks. A swarm has its movement and all of its contacts.
    double kind_seconds[KW_MAX_KINDS];
} kw_profile;

// Makes every step add to `profile`, until this is called with another or with NULL. That slows a
// step a little: it reads the clock whenever it goes from one kind to another.
KW_API void kw_world_set_profile(kw_world *world, kw_profile *profile);

// Such as "update".
KW_API const char *kw_phase_name(kw_phase phase);

KW_END_DECLS

#endif
