// A kind as the world keeps it.
#ifndef KOWAZA_WORLD_KIND_KIND_H
#define KOWAZA_WORLD_KIND_KIND_H

#include "collide/walk/walk.h"
#include "world/core/bitset.h"
#include "world/core/box.h"
#include "world/core/rules.h"

#include <kowaza/compound.h>
#include <kowaza/walk.h>

enum { KWI_MAX_SWARM = 1 << 24 }; // bullets of one kind
enum { KWI_PLAYHEAD_SIZE = 8 };   // see task/playhead.h

// A mask cannot be turned while stepping, so a kind keeps each frame at each of a set of angles,
// both as it is and mirrored.
typedef struct kwi_masks {
    kw_mask **variants; // [frame][mirrored][turn]
    int32_t frames;
    int32_t turns;
} kwi_masks;

// The grid that a terrain kind's shape points at: one of `mask` and `cells`.
typedef struct kwi_terrain {
    kw_mask *mask;
    uint8_t *cells;
    size_t size;      // bytes in a snapshot
    uint8_t *initial; // what a run starts with
    uint8_t *staging; // a mask's bytes, on their way into a snapshot
    uint64_t revision;
} kwi_terrain;

// What each walking task keeps after its state struct. A snapshot holds these bytes.
typedef struct kwi_walker_state {
    kw_ground ground;
    uint64_t drops; // not 0 if it is to drop through its platform; so wide that there is no padding
} kwi_walker_state;

// The members of a kind that are built from its shape.
typedef struct kwi_kind_form {
    kw_shape shape;
    float reach;
    kwi_masks masks;
    kwi_terrain terrain;
} kwi_kind_form;

typedef struct kwi_kind {
    kw_kind_desc desc;
    bool defined;
    uint32_t clock_bit;
    uint16_t level;       // the rank of its priority among all kinds'
    size_t walker_offset; // from the start of a task's state
    kwi_gait gait;
    size_t trail_offset; // from the start of a task's state
    float reach;         // no part of its shape is farther from its position, at any angle
    kwi_box cull_box;    // for this step
    kwi_masks masks;
    kwi_terrain terrain;
    kw_compound *compound; // what its shape points at, if that is a compound
    struct kwi_swarm *swarm;
    kw_kind_stats stats;
    uint64_t digests[KW_NEWEST_RULES]; // under each set of rules, from 1; see fingerprint.c
    kwi_kind_form *other_form; // under the rules that the world is not following; NULL if the same
    int32_t old_volley_capacity; // see kwi_kind_volley_capacity
    // The resume points that snapshots from outside have brought in. See task/script.h.
    uint64_t foreign_points[(KW_SCRIPT_DONE_ + 1) / KWI_WORD_BITS];
    size_t playhead_offset; // from the start of a task's state, if the kind has clips
    kw_sheet_info sheet;    // of a sprite that its clips came from
    const kw_slice *shape_slice, *sensor_slice; // among the sheet's; NULL when it has none
} kwi_kind;

static inline bool kwi_motion_resolves(kw_motion motion) {
    return motion >= KW_MOTION_BOUNCING;
}

static inline bool kwi_kind_walks(const kwi_kind *kind) {
    return kind->desc.motion == KW_MOTION_WALKING;
}

// A bare number in place of KW_KIND would be taken for no kind at all.
static inline bool kwi_kind_ref_is_valid(kw_kind_ref ref) {
    return ref.is_set || ref.kind == 0;
}

static inline bool kwi_kind_has_playhead(const kwi_kind *kind) {
    return kind->desc.clips && !kind->desc.swarm;
}

// The frame of the sheet, wrapping rather than overflowing.
static inline int32_t kwi_kind_frame(const kwi_kind *kind, int32_t frame, int32_t age) {
    const int32_t animated = kind->desc.clips ? kw_clip_frame(kind->desc.clips, age)
                                              : kw_animation_frame(&kind->desc.animation, age);
    return (int32_t)((uint32_t)frame + (uint32_t)animated);
}

static inline bool kwi_kind_is_paused(const kw_world *world, const kwi_kind *kind) {
    return (world->core.paused_clocks & kind->clock_bit) != 0;
}

// The most volleys at once under the current rules. It is never above `desc.volley_capacity`.
static inline int32_t kwi_kind_volley_capacity(const kw_world *world, const kwi_kind *kind) {
    return kwi_volleys_default_to_capacity(world) ? kind->desc.volley_capacity
                                                  : kind->old_volley_capacity;
}

// Changes the rules, and with them each definition that has a form for each set of rules.
void kwi_world_follow_rules(kw_world *world, int32_t rules);

// An array of zeros that lasts as long as the world. NULL when out of memory.
void *kwi_definitions_new(kw_world *world, size_t count, size_t size);

// Asserts that the kind is defined.
kwi_kind *kwi_kind_at(const kw_world *world, int32_t kind);

// What is in view, as a kind's parallax places it.
kwi_box kwi_view_box(const kw_world *world, const kwi_kind *kind);

// Where a kind's things may be without being culled.
kwi_box kwi_cull_box(const kw_world *world, const kwi_kind *kind);

// Computes the fingerprint and the kinds' digests under each set of rules. False when out of
// memory.
bool kwi_fingerprint_compute(kw_world *world);

// The fingerprint under the current rules.
static inline uint64_t kwi_fingerprint(const kw_world *world) {
    return world->fingerprints[world->rules - KWI_RULES_1];
}

// These refuse a snapshot or replay of another version of the game, or with other definitions.
bool kwi_world_check_version(const kw_world *world, uint32_t version, kw_error *error);
bool kwi_world_check_fingerprint(const kw_world *world, uint64_t fingerprint, kw_error *error);

// Copies or builds the masks, tiles and points that `kind->desc` names, and points it at them.
// `from_sheet` says where `mask_from_sprite` finds its pixels.
bool kwi_kind_take_shapes(kw_world *world, kwi_kind *kind, bool from_sheet, kw_error *error);
void kwi_masks_free(const kw_world *world, const kwi_masks *masks);

// kwi_kind_take_shapes under each set of rules.
bool kwi_kind_build_forms(kw_world *world, kwi_kind *kind, kw_error *error);
void kwi_kind_free_shapes(const kw_world *world, kwi_kind *kind);

// How far a shape reaches from its position, at any angle.
float kwi_reach_of_shape(const kw_shape *shape);

kw_shape kwi_kind_shape(const kwi_kind *kind, int32_t frame, float angle, kw_flip flip);

// A frame of a kind that has masks, upright.
const kw_mask *kwi_kind_mask(const kwi_kind *kind, int32_t frame);

// A shape's defined form, without what it may point at.
enum { KWI_SHAPE_MAX_BYTES = 80 };
size_t kwi_shape_encode(const kw_shape *shape, uint8_t bytes[KWI_SHAPE_MAX_BYTES]);

// False unless the bytes are exactly a valid shape that holds no pointer.
bool kwi_shape_decode(const uint8_t *bytes, size_t size, kw_shape *shape);

void kwi_terrain_load(kwi_terrain *terrain, const uint8_t *bytes);
const uint8_t *kwi_terrain_bytes(const kwi_terrain *terrain);

#endif
