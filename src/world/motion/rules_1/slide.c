// Frozen: this is how rules 1 play. Old replays depend on every bit of it, faults included.
//
// Bouncing and sliding: go to the earliest hit, merge the hits that tie with it, turn, and spend
// the rest of the move. Solids stand still meanwhile, where their own moves ended.
#include "collide/shape/slide.h"
#include "world/motion/rules_1/slide.h"

#include <math.h>

enum { MAX_RIDING_LEGS = 3, MAX_PUSHED_LEGS = 3 };

// A task stands on a floor that is within this many skins below it.
static const float STANDING_SKINS = 4;

static uint8_t blocked_side(kw_vec2 normal) {
    if (kwi_is_floor_or_ceiling(normal)) {
        return normal.y < 0 ? KW_BLOCKED_BELOW : KW_BLOCKED_ABOVE;
    }
    return normal.x < 0 ? KW_BLOCKED_RIGHT : KW_BLOCKED_LEFT;
}

static kw_vec2 deflect(kw_vec2 v, kw_vec2 normal, kw_motion motion) {
    const float inwards = kw_min(kw_vec_dot(v, normal), 0);
    return kw_vec_sub(v,
                      kw_vec_scale(normal, motion == KW_MOTION_BOUNCING ? 2 * inwards : inwards));
}

static void turn(kwi_slider *moving, kw_vec2 normal) {
    kw_task *task = &moving->record->task;
    moving->delta = deflect(moving->delta, normal, moving->desc->motion);
    task->vel = deflect(task->vel, normal, moving->desc->motion);
    task->blocked |= blocked_side(normal);
}

static void back_off(kwi_slider *moving, kw_vec2 normal, float depth) {
    moving->pos = kw_vec_add(moving->pos, kw_vec_scale(normal, depth + kwi_skin_at(moving->pos)));
}

static bool slides(const kwi_slider *moving) {
    return moving->desc->motion == KW_MOTION_SLIDING;
}

// What a task at `pos` would run into just behind `normal`.
static kwi_ties feel_behind(const kwi_slider *moving, kw_vec2 pos, kw_vec2 normal) {
    kwi_slider probe = *moving;
    probe.pos = pos;
    probe.delta = kw_vec_scale(normal, -STANDING_SKINS * kwi_skin_at(pos));
    return kwi_slide_find_earliest(&probe);
}

// Flush against a surface, a sliding task fits a corridor of its own size. A point or a segment
// would count as inside the surface.
static bool may_rest_flush(const kwi_slider *moving, kw_vec2 normal) {
    return slides(moving) && kwi_is_level_or_upright(normal) &&
           !kwi_is_point_or_segment(&moving->shape);
}

// Whether all the hits are exact touches, of surfaces that neither advance nor retreat.
static bool are_flush(const kwi_ties *tied, kw_vec2 normal) {
    bool flush = tied->count > 0;
    for (uint32_t i = 0; flush && i < tied->count; i++) {
        flush = tied->hits[i].time == 0 && tied->hits[i].depth == 0 &&
                kw_vec_dot(kwi_body_move(tied->bodies[i]), normal) == 0;
    }
    return flush;
}

static float round_to_skins(float coordinate) {
    return roundf(coordinate / KWI_SKIN) * KWI_SKIN;
}

// Takes back the skin, if that leaves the task at a round place where it touches exactly.
static void try_rest_flush(kwi_slider *moving, kw_vec2 normal) {
    if (!may_rest_flush(moving, normal)) {
        return;
    }
    const kw_vec2 touch = kw_vec_sub(moving->pos, kw_vec_scale(normal, kwi_skin_at(moving->pos)));
    const kw_vec2 pos = normal.x == 0 ? kw_vec(touch.x, round_to_skins(touch.y))
                                      : kw_vec(round_to_skins(touch.x), touch.y);
    const kwi_ties behind = feel_behind(moving, pos, normal);
    // A cast between two masks forgives a slight overlap.
    if (are_flush(&behind, normal) &&
        !kw_shape_overlaps(&moving->shape, pos, &behind.bodies[0]->shape, behind.bodies[0]->pos)) {
        moving->pos = pos;
    }
}

typedef enum solid_choice { ALL_SOLIDS, STILL_SOLIDS } solid_choice;

// One that bounces or slides only seems to stand still.
static bool is_chosen(const kwi_body *solid, solid_choice choice) {
    return choice == ALL_SOLIDS || (kwi_body_stood_still(solid) && !solid->deferred);
}

// Each solid that overlaps a task pushes it out. True if one did.
static bool leave_solids(kwi_slider *moving, solid_choice choice) {
    const kwi_contacts *contacts = moving->contacts;
    const uint32_t count = kwi_slide_find_solids(moving);
    bool pushed = false;
    kw_vec2 last_normal = {0, 0};
    for (uint32_t i = 0; i < count; i++) {
        const kwi_body *solid = &contacts->bodies[contacts->candidates[i]];
        kw_hit hit;
        if (is_chosen(solid, choice) &&
            kwi_rules_1_contact(&moving->shape, moving->pos, &solid->shape, solid->pos, &hit)) {
            back_off(moving, hit.normal, hit.depth);
            turn(moving, hit.normal);
            pushed = true;
            last_normal = hit.normal;
        }
    }
    if (pushed) {
        try_rest_flush(moving, last_normal);
    }
    return pushed;
}

// Covers one leg. False when that ends the move.
static bool travel(kwi_slider *moving, kwi_leg *leg) {
    const kwi_ties tied = kwi_slide_find_earliest(moving);
    const kw_vec2 end = kw_vec_add(moving->pos, moving->delta);
    if (tied.count == 0) {
        leg->reached = 1;
        moving->pos = end;
        return false;
    }
    leg->reached = tied.hits[0].time;
    leg->normal = kwi_slide_merged_normal(moving, &tied);
    moving->pos = kw_vec_add(moving->pos, kw_vec_scale(moving->delta, leg->reached));
    const bool may_be_flush = may_rest_flush(moving, leg->normal);
    // Measured back from the end, the rest of a slide keeps a whole coordinate whole.
    moving->delta =
        may_be_flush ? kw_vec_sub(end, moving->pos) : kw_vec_scale(moving->delta, 1 - leg->reached);
    // Deep in a solid, it has already been pushed as far as the others allow.
    const bool crushed = tied.hits[0].depth > KWI_DEEPEST_ROUNDING;
    if (!crushed && !(may_be_flush && are_flush(&tied, leg->normal))) {
        back_off(moving, leg->normal, tied.hits[0].depth);
        try_rest_flush(moving, leg->normal);
    }
    turn(moving, leg->normal);
    return true;
}

// Whether a slide leads back into the surface before it, which the task still touches.
static bool is_wedged(const kwi_slider *moving, kw_vec2 normal, kw_vec2 last_normal) {
    return kw_vec_dot(normal, last_normal) < 0 && kw_vec_dot(moving->delta, last_normal) < 0 &&
           feel_behind(moving, moving->pos, last_normal).count > 0;
}

// Stops a slide that two surfaces leave no way on: into a wedge, or up the far side of a valley,
// against the move that was `wanted`.
static void stop_in_corner(kwi_slider *moving, kw_vec2 wanted, kw_vec2 normal,
                           kw_vec2 last_normal) {
    kw_task *task = &moving->record->task;
    const bool wedged = is_wedged(moving, normal, last_normal);
    if (wedged) {
        // Two steep slopes hold it up as a floor does.
        task->blocked |= blocked_side(kw_vec_normalize(kw_vec_add(normal, last_normal)));
    }
    if (wedged || kw_vec_dot(moving->delta, wanted) < 0) {
        moving->delta = kw_vec(0, 0);
        task->vel = kw_vec(0, 0);
    }
}

// Spends the move. A task that runs out of legs loses the rest of it.
static void travel_legs(kwi_slider *moving, kwi_route *route, uint32_t most_legs) {
    const kw_vec2 wanted = moving->delta;
    const kwi_leg *last = NULL;
    float time = 0;
    while (route->count < most_legs && (moving->delta.x != 0 || moving->delta.y != 0)) {
        kwi_leg *leg = &route->legs[route->count++];
        *leg = (kwi_leg){.from = moving->pos, .delta = moving->delta, .start = time};
        if (!travel(moving, leg)) {
            return;
        }
        if (last && slides(moving)) {
            stop_in_corner(moving, wanted, leg->normal, last->normal);
        }
        last = leg;
        time = kw_lerp(time, 1, leg->reached);
    }
}

// Whether a solid takes the task along, and how far. It does if the task stood on it, or if it
// rose past the feet of a task that is falling.
static bool carries(const kwi_body *solid, const kwi_slider *moving, bool stood, kw_vec2 *carry) {
    const kw_vec2 move = kwi_body_move(solid);
    const float rise = moving->delta.y > 0 ? kw_max(-move.y, 0) : 0;
    if (kwi_body_stood_still(solid) || (!stood && rise == 0)) {
        return false;
    }
    const float skin = kwi_skin_at(moving->pos);
    const kw_vec2 probe = kw_vec(0, STANDING_SKINS * skin + rise);
    kw_hit hit;
    if (!kwi_rules_1_cast(&moving->shape, moving->pos, probe, &solid->shape, solid->previous,
                          &hit) ||
        blocked_side(hit.normal) != KW_BLOCKED_BELOW) {
        return false;
    }
    const float gap = hit.time * probe.y;
    *carry = gap <= STANDING_SKINS * skin ? move : kw_vec(0, move.y + gap - skin);
    return true;
}

// Moves a sliding task with its floor, as far as the other solids let it.
static void ride(kwi_slider *moving, kwi_route *route, bool stood) {
    const kwi_contacts *contacts = moving->contacts;
    kwi_slider riding = *moving;
    riding.delta = kw_vec(0, STANDING_SKINS * kwi_skin_at(moving->pos));
    const uint32_t count = kwi_slide_find_solids(&riding);
    for (uint32_t i = 0; i < count; i++) {
        const kwi_body *solid = &contacts->bodies[contacts->candidates[i]];
        if (carries(solid, moving, stood, &riding.delta)) {
            riding.carrier = solid;
            route->rode = true;
            travel_legs(&riding, route, MAX_RIDING_LEGS);
            moving->pos = riding.pos;
            return;
        }
    }
}

// Makes a push from `start` stop at the other solids, so that a task is crushed against a wall and
// not forced through it.
static void limit_push(kwi_slider *moving, kw_vec2 start) {
    kwi_slider pushed = *moving;
    pushed.pos = start;
    pushed.delta = kw_vec_sub(moving->pos, start);
    pushed.pushed_from = &start;
    if (kwi_slide_find_earliest(&pushed).count > 0) {
        kwi_route unreported = {.count = 0};
        travel_legs(&pushed, &unreported, MAX_PUSHED_LEGS);
        moving->pos = pushed.pos;
    }
}

void kwi_rules_1_slide_task(kw_world *world, kwi_record *record) {
    kw_task *task = &record->task;
    // What the game or a field added to `pos` is part of the move too.
    const kw_vec2 delta = kw_vec_add(kw_vec_sub(task->pos, record->settled), task->vel);
    const bool stood = (task->blocked & KW_BLOCKED_BELOW) != 0;
    kwi_route *route = &world->contacts->routes[kwi_task_slot(task->id)];
    route->count = 0;
    route->rode = false;
    task->blocked = 0;
    if (!isfinite(delta.x) || !isfinite(delta.y)) {
        task->pos = kw_vec_add(task->pos, task->vel);
        return;
    }
    const kw_shape whole = kw_task_shape(world, task);
    kwi_slider moving = {.contacts = world->contacts,
                         .record = record,
                         .desc = &kwi_kind_of(world, record)->desc,
                         .shape = kwi_moving_shape(world, record, &whole),
                         .pos = record->settled,
                         .delta = delta};
    if (slides(&moving)) {
        ride(&moving, route, stood);
    }
    const kw_vec2 before_push = moving.pos;
    if (leave_solids(&moving, ALL_SOLIDS)) {
        limit_push(&moving, before_push);
        // Resolve still solids last. Otherwise a moving solid could push the task a little further
        // into a wall on each step.
        leave_solids(&moving, STILL_SOLIDS);
        route->legs[route->count++] = (kwi_leg){.from = before_push};
    }
    travel_legs(&moving, route, KWI_MAX_LEGS);
    task->pos = moving.pos;
}
