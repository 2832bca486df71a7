// A proxy is the little that contacts need to know of most tasks.
//
// The pass that moves tasks makes each one's proxy while its record is in the cache. Two circles
// are tested from their proxies alone, so a horde never pays for whole bodies. The body of a circle
// or a rectangle is made from its proxy when a test first needs it. Any other task is irregular:
// it gets its body once everything has moved.
#ifndef KOWAZA_WORLD_CONTACT_PROXY_H
#define KOWAZA_WORLD_CONTACT_PROXY_H

#include "world/task/pool.h"

typedef enum kwi_proxy_form {
    KWI_PROXY_IRREGULAR,
    KWI_PROXY_CIRCLE, // centred on its position
    KWI_PROXY_RECT,   // likewise, and upright
} kwi_proxy_form;

// The members that a body has too mean the same here.
typedef struct kwi_proxy {
    kw_vec2 previous, pos;
    kw_vec2 half; // half the width and height of its shape
    kw_id id;     // only the slot, if it died in its move
    uint32_t group;
    uint32_t hit_groups, sensor_groups;
    uint32_t earlier; // the index, plus 1, of the proxy of the same kind before it; 0 for none
    uint16_t kind;
    uint8_t form; // a kwi_proxy_form
    bool sweeps;
    bool paused;
    bool has_body;
    bool is_plain;     // a circle that does not sweep, and has no sensor
    bool has_odd_pair; // see kwi_neighbours_list
} kwi_proxy;

// What all proxies of one kind have between them. A question about who listens for what goes
// through these, and so never through every task.
typedef struct kwi_kind_summary {
    kwi_box box;
    uint32_t count;
    uint32_t latest; // the index, plus 1, of its last proxy
    uint32_t index_groups;
    uint32_t listened_groups;

    // These are fixed by the kind's definition.
    kw_vec2 half;
    float sensor_radius;
    kwi_proxy_form form;
    kwi_proxy blank; // of a task that is not paused, and has its kind's shape
    uint32_t hit_mask,
        sensor_mask; // the bits of a task's `hits` that its shape and sensor listen for
    uint32_t clock_bit;
    bool may_be_regular; // with a shape of its own, if not with its kind's
} kwi_kind_summary;

// The broad phase never finds a body with no group, and a listener may have none. So such a body
// is indexed under this one. If the game uses it too, that only adds candidates.
#define KWI_STAND_IN_GROUP 0x80000000U

static inline uint32_t kwi_index_groups(uint32_t group) {
    return group != 0 ? group : KWI_STAND_IN_GROUP;
}

static inline uint32_t kwi_proxy_listens(const kwi_proxy *proxy) {
    return proxy->hit_groups | proxy->sensor_groups;
}

// The form of a shape, and its half size if it is regular. `turns` is the kind's `shape_turns`.
static inline kwi_proxy_form kwi_form_of_shape(const kw_shape *shape, bool turns, kw_vec2 *half) {
    const bool is_circle = shape->type == KW_SHAPE_CIRCLE;
    const bool is_upright_rect = shape->type == KW_SHAPE_RECT && !turns;
    if (!(is_circle || is_upright_rect) || shape->offset.x != 0 || shape->offset.y != 0) {
        return KWI_PROXY_IRREGULAR;
    }
    *half =
        is_circle ? kw_vec(shape->as.circle.radius, shape->as.circle.radius) : shape->as.rect.half;
    if (half->x <= 0 || half->y <= 0) {
        return KWI_PROXY_IRREGULAR;
    }
    return is_circle ? KWI_PROXY_CIRCLE : KWI_PROXY_RECT;
}

#endif
