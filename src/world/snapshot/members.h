// These tables are the stored layout. The structs may change; what the tables give must not.
// They are in a header so that a loop over one compiles to straight copies.
#ifndef KOWAZA_WORLD_SNAPSHOT_MEMBERS_H
#define KOWAZA_WORLD_SNAPSHOT_MEMBERS_H

#include "world/contact/contacts.h"

typedef enum kwi_member_type {
    KWI_MEMBER_BYTES,
    KWI_MEMBER_FLOATS,
    KWI_MEMBER_BITS, // an integer, of which only the bits of `mask` may be set
} kwi_member_type;

// How one member of a struct is stored. Members are stored in the order of their table.
typedef struct kwi_member {
    const char *name;
    uint16_t offset;
    uint16_t size;
    kwi_member_type type;
    uint8_t mask;
} kwi_member;

#define MEMBER(owner, name, path, type, mask)                                                      \
    { name, offsetof(owner, path), sizeof(((owner *)0)->path), type, mask }
#define BYTES(owner, name, path) MEMBER(owner, name, path, KWI_MEMBER_BYTES, 0)
#define FLOATS(owner, name, path) MEMBER(owner, name, path, KWI_MEMBER_FLOATS, 0)
#define BITS(owner, name, path, mask) MEMBER(owner, name, path, KWI_MEMBER_BITS, mask)

enum {
    ALL_BLOCKED = KW_BLOCKED_BELOW | KW_BLOCKED_ABOVE | KW_BLOCKED_LEFT | KW_BLOCKED_RIGHT,
    ALL_CLOCKS = (1 << KW_MAX_CLOCKS) - 1,
};

_Static_assert(sizeof(kw_flip) == 4 && sizeof(kw_falloff) == 4 && sizeof(bool) == 1,
               "the sizes that the format gives them");
_Static_assert(sizeof(kw_input) == 16, "an input has no padding");

static const kwi_member kwi_task_members[] = {
    BYTES(kwi_record, "id", task.id),
    BYTES(kwi_record, "kind", task.kind),
    BYTES(kwi_record, "parent", task.parent),
    BITS(kwi_record, "flags", flags, KWI_TASK_STORED_FLAGS),
    FLOATS(kwi_record, "vel", task.vel),
    FLOATS(kwi_record, "pos", task.pos),
    FLOATS(kwi_record, "start of its last move", previous),
    FLOATS(kwi_record, "end of its last move", settled),
    FLOATS(kwi_record, "offset", task.offset),
    BYTES(kwi_record, "hp", task.hp),
    BYTES(kwi_record, "age", task.age),
    BYTES(kwi_record, "group", task.group),
    BYTES(kwi_record, "hits", task.hits),
    BYTES(kwi_record, "wait", task.wait),
    BYTES(kwi_record, "resume", task.resume),
    BITS(kwi_record, "blocked", task.blocked, ALL_BLOCKED),
    BITS(kwi_record, "hidden", task.hidden, 1),
    FLOATS(kwi_record, "angle", task.angle),
    FLOATS(kwi_record, "scale", task.scale),
    BYTES(kwi_record, "frame", task.frame),
    BITS(kwi_record, "flip", task.flip, KW_FLIP_XY),
    BYTES(kwi_record, "tint", task.tint),
    FLOATS(kwi_record, "fade", task.fade),
};

static const kwi_member kwi_volley_members[] = {
    BYTES(kwi_volley, "id", volley.id),
    BYTES(kwi_volley, "count", emitted),
    BYTES(kwi_volley, "age", volley.age),
    BYTES(kwi_volley, "lifetime", volley.lifetime),
    FLOATS(kwi_volley, "time_scale", volley.time_scale),
    FLOATS(kwi_volley, "accel", volley.steering.accel),
    FLOATS(kwi_volley, "drag", volley.steering.drag),
    FLOATS(kwi_volley, "turn", volley.steering.turn),
    FLOATS(kwi_volley, "attraction", volley.steering.attraction),
    FLOATS(kwi_volley, "target", volley.steering.target),
    BYTES(kwi_volley, "follow", volley.steering.follow),
    FLOATS(kwi_volley, "thrust", volley.steering.thrust),
    FLOATS(kwi_volley, "min_speed", volley.steering.min_speed),
    FLOATS(kwi_volley, "max_speed", volley.steering.max_speed),
    BYTES(kwi_volley, "frame", volley.frame),
    BYTES(kwi_volley, "tint", volley.tint),
    FLOATS(kwi_volley, "scale", volley.scale),
};

static const kwi_member kwi_field_members[] = {
    BYTES(kwi_field, "id", serial),
    FLOATS(kwi_field, "pos", field.pos),
    BYTES(kwi_field, "follow", field.follow),
    BYTES(kwi_field, "groups", field.groups),
    FLOATS(kwi_field, "strength", field.strength),
    FLOATS(kwi_field, "weights", field.weights),
    BITS(kwi_field, "falloff", field.falloff, KW_FALLOFF_LINEAR),
    FLOATS(kwi_field, "max_pull", field.max_pull),
    FLOATS(kwi_field, "range", field.range),
    FLOATS(kwi_field, "area", field.area),
    BITS(kwi_field, "accelerates", field.accelerates, 1),
};

static const kwi_member kwi_core_members[] = {
    BYTES(kwi_core, "frame", frame),
    BYTES(kwi_core, "seed", seed),
    BYTES(kwi_core, "random stream", random),
    BYTES(kwi_core, "count of fields", field_serial),
    FLOATS(kwi_core, "camera", camera),
    BYTES(kwi_core, "clocks", clocks),
    BITS(kwi_core, "paused clocks", paused_clocks, ALL_CLOCKS),
    BYTES(kwi_core, "inputs", inputs),
    BYTES(kwi_core, "previous buttons", previous_buttons),
    BYTES(kwi_core, "music", music),
    BYTES(kwi_core, "start of the music", music_since),
};

#undef MEMBER
#undef BYTES
#undef FLOATS
#undef BITS

// A table and its length, as two arguments.
#define KWI_MEMBERS(table) table, KW_COUNT(table)

enum { KWI_MEMBERS_MAX_SIZE = sizeof(kwi_core) };

// Stores the members of `owner` at `out`, and returns their size.
KWI_INLINE size_t kwi_members_store(const kwi_member *members, size_t count, const void *owner,
                                    uint8_t *out) {
    size_t size = 0;
    KWI_UNROLL
    for (size_t i = 0; i < count; i++) {
        const uint8_t *source = (const uint8_t *)owner + members[i].offset;
        if (members[i].type == KWI_MEMBER_BITS) {
            memset(out + size, 0, members[i].size);
            out[size] = source[0] & members[i].mask;
        } else {
            memcpy(out + size, source, members[i].size);
        }
        size += members[i].size;
    }
    return size;
}

#endif
