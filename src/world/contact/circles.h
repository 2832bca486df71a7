// The narrow phase for two circles that go straight, which is most contacts of a horde.
//
// It does the same arithmetic as kwi_bodies_meet and the casts under it, and so gives the same
// bits. It only leaves out the work of treating a circle as a general convex shape.
#ifndef KOWAZA_WORLD_CONTACT_CIRCLES_H
#define KOWAZA_WORLD_CONTACT_CIRCLES_H

#include "collide/shape/minkowski.h"
#include "world/contact/contacts.h"

typedef struct kwi_moving_circle {
    kw_vec2 previous, pos;
    float radius;
    kw_id id;
} kwi_moving_circle;

typedef enum kwi_circles_verdict {
    KWI_CIRCLES_MISS,
    KWI_CIRCLES_MEET,
    KWI_CIRCLES_UNSURE, // their centres are at one spot, so the general code must pick a normal
} kwi_circles_verdict;

static inline kwi_moving_circle kwi_circle_of_member(const kw_world *world, uint32_t member) {
    const kwi_proxy *proxy = &world->contacts->proxies[member];
    return (kwi_moving_circle){proxy->previous, proxy->pos, proxy->half.x,
                               kwi_id_from_bits(kwi_member_id(world, member))};
}

KWI_INLINE kw_hit kwi_circle_hit(kw_vec2 centre, float radius, kwi_vec normal, double depth) {
    return (kw_hit){.point = kwi_vec_narrow(kwi_vec_along(kwi_vec_of(centre), normal, radius)),
                    .normal = kwi_vec_narrow(normal),
                    .depth = kwi_narrow(kwi_most(depth, 0))};
}

// kw_shape_contact for circles.
KWI_INLINE kwi_circles_verdict kwi_circles_overlap(kw_vec2 pos_a, float radius_a, kw_vec2 pos_b,
                                                   float radius_b, kw_hit *hit) {
    const kwi_vec apart = kwi_vec_sub(kwi_vec_of(pos_a), kwi_vec_of(pos_b));
    const double reach = (double)radius_a + radius_b;
    const double squared = kwi_vec_dot(apart, apart);
    if (!(squared < reach * reach)) {
        return KWI_CIRCLES_MISS;
    }
    if (squared == 0) {
        return KWI_CIRCLES_UNSURE;
    }
    const double distance = sqrt(squared);
    const kwi_vec normal = {apart.x / distance, apart.y / distance};
    *hit = kwi_circle_hit(pos_b, radius_b, normal, reach - distance);
    return KWI_CIRCLES_MEET;
}

// Where the two were at the end of the step.
KWI_INLINE kwi_circles_verdict kwi_circles_meet_at_end(const kwi_moving_circle *a,
                                                       const kwi_moving_circle *b, kw_hit *hit) {
    const kwi_circles_verdict verdict =
        kwi_circles_overlap(a->pos, a->radius, b->pos, b->radius, hit);
    hit->time = 1;
    return verdict;
}

// A rough form of kwi_circles_overlap, with no branch. It errs towards a hit, and towards being
// unsure.
typedef struct kwi_rough_verdict {
    bool misses, is_unsure;
} kwi_rough_verdict;

KWI_INLINE kwi_rough_verdict kwi_circles_roughly(kw_vec2 pos_a, kw_vec2 pos_b, float reach) {
    const float rounding = 1 + 16 * FLT_EPSILON;
    const kw_vec2 apart = kw_vec_sub(pos_a, pos_b);
    const float squared = kw_vec_dot(apart, apart);
    return (kwi_rough_verdict){.misses = squared > reach * reach * rounding + FLT_MIN,
                               .is_unsure = squared == 0};
}

// The same over the whole step, for when either of them sweeps.
kwi_circles_verdict kwi_circles_meet_on_the_way(const kw_world *world, const kwi_moving_circle *a,
                                                const kwi_moving_circle *b, kw_hit *hit);

// Whether two circles met during the step. The hit is as `a` sees it.
KWI_INLINE kwi_circles_verdict kwi_circles_meet(const kw_world *world, const kwi_moving_circle *a,
                                                const kwi_moving_circle *b, bool swept,
                                                kw_hit *hit) {
    return swept ? kwi_circles_meet_on_the_way(world, a, b, hit)
                 : kwi_circles_meet_at_end(a, b, hit);
}

#endif
