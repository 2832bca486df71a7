// Timelines: what becomes of bullets after they are emitted, with no callback for each.
//
//     kw_define_timeline(world, BLOOM, (kw_timeline_step[]){
//         {.after = 40, .speed = KW_TO(0), .over = 20},
//         {.after = 30, .aim = PLAYER, .speed = KW_TO(4), .become = KW_KIND(ARROW)},
//     }, 2);
//
//     kw_emit(world, ORB, &(kw_emit_desc){.count = 24, .ring = true, .speed = 2, .then = BLOOM});
#ifndef KOWAZA_TIMELINE_H
#define KOWAZA_TIMELINE_H

#include <kowaza/ease.h>
#include <kowaza/kind.h>
#include <kowaza/swarm.h>

KW_BEGIN_DECLS

enum { KW_MAX_TIMELINES = 1024, KW_MAX_TIMELINE_STEPS = 256 };

typedef enum kw_change_mode { KW_CHANGE_NONE, KW_CHANGE_TO, KW_CHANGE_BY } kw_change_mode;

// A change to a number: KW_TO(value) or KW_BY(amount). The zero value leaves the number alone.
typedef struct kw_change {
    float value;
    kw_change_mode mode;
} kw_change;

#define KW_TO(value)                                                                               \
    { (float)(value), KW_CHANGE_TO }
#define KW_BY(amount)                                                                              \
    { (float)(amount), KW_CHANGE_BY }

typedef enum kw_edge {
    KW_EDGE_BOTTOM = 1,
    KW_EDGE_TOP = 2,
    KW_EDGE_LEFT = 4,
    KW_EDGE_RIGHT = 8,
} kw_edge;

// A step does whichever of these things it names, in this order.
typedef struct kw_timeline_step {
    // When
    int32_t after;       // frames since the step before it began, or since the emit
    bool at_edge;        // from then on, it waits until the bullet is about to leave the view
    uint32_t open_edges; // kw_edge bits: the bullet leaves by these as usual
    int32_t times;       // how often it is taken, or KW_FOREVER; 0 means once

    // At an edge
    bool bounce;
    bool wrap; // comes in again on the other side

    // Its course. At a speed of 0 or below a bullet keeps its heading, and below 0 it backs away.
    uint32_t aim;    // heads for the nearest task of these groups, if there is one
    kw_change angle; // with `aim`, KW_BY gives an offset from the aim
    kw_change speed;
    int32_t over; // frames that those changes take; 0 means at once
    kw_ease ease;

    const kw_steering *steering; // replaces its steering; the world keeps a copy
    uint32_t follow;             // its steering follows the nearest task of these groups

    kw_kind_ref emit;     // each bullet emits `emitted`, of this swarm
    kw_emit_desc emitted; // its `pos` is an offset, and its `angle` is added to the heading
    bool absolute;        // makes that `angle` the world's, whatever the heading

    kw_kind_ref become; // another swarm; the bullet keeps all else, but for its id
    bool vanish;
} kw_timeline_step;

// Defines the timeline with that number, which is the game's to choose, from 1 up to but not
// including KW_MAX_TIMELINES. An emit names it in `then`.
KW_API void kw_define_timeline(kw_world *world, int32_t timeline, const kw_timeline_step *steps,
                               int32_t count);

KW_END_DECLS

#endif
