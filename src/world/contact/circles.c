// Swept contacts between two circles. circles.h says why they have code of their own.
#include "world/contact/circles.h"

// kw_shape_cast for circles. `apart` leads from b to a, where they started, and is not zero.
static bool cast(const kwi_moving_circle *a, const kwi_moving_circle *b, kwi_vec apart,
                 kwi_vec delta, kw_hit *hit) {
    const double reach = (double)a->radius + b->radius;
    const double speed_squared = kwi_vec_dot(delta, delta);
    const double aside = kwi_vec_cross(apart, delta);
    const double room = reach * reach * speed_squared - aside * aside;
    const double distance = kwi_vec_length(apart);
    if ((room <= 0 && distance >= reach) || !kwi_approaches(kwi_vec_unit(apart), delta)) {
        return false;
    }
    if (distance < reach) {
        *hit = kwi_circle_hit(b->previous, b->radius, kwi_vec_unit(apart), reach - distance);
        return true;
    }
    const double ahead = sqrt(room);
    const double time = kwi_most((-kwi_vec_dot(apart, delta) - ahead) / speed_squared, 0);
    if (!(time <= 1)) {
        return false;
    }
    const kwi_vec across = {delta.y, -delta.x};
    const kwi_vec normal = kwi_vec_unit(kwi_vec_along(kwi_vec_scale(across, aside), delta, -ahead));
    *hit = kwi_circle_hit(b->previous, b->radius, normal, 0);
    hit->time = kwi_narrow(time);
    return kwi_approaches(normal, delta);
}

kwi_circles_verdict kwi_circles_meet_on_the_way(const kw_world *world, const kwi_moving_circle *a,
                                                const kwi_moving_circle *b, kw_hit *hit) {
    const kwi_circles_verdict at_start =
        kwi_circles_overlap(a->previous, a->radius, b->previous, b->radius, hit);
    if (at_start == KWI_CIRCLES_UNSURE) {
        return at_start;
    }
    // An overlap at the start counts only if it is new: a shot that was born inside its target.
    if (at_start == KWI_CIRCLES_MEET && !kwi_contact_cache_had(world, a->id, b->id, false) &&
        !kwi_contact_cache_had(world, b->id, a->id, false)) {
        return KWI_CIRCLES_MEET;
    }
    const kw_vec2 other_move = kw_vec_sub(b->pos, b->previous);
    const kwi_vec delta = kwi_vec_of(kw_vec_sub(kw_vec_sub(a->pos, a->previous), other_move));
    const kwi_vec apart = kwi_vec_sub(kwi_vec_of(a->previous), kwi_vec_of(b->previous));
    if (kwi_vec_is_finite(delta) && cast(a, b, apart, delta, hit)) {
        hit->point = kw_vec_add(hit->point, kw_vec_scale(other_move, hit->time));
        return KWI_CIRCLES_MEET;
    }
    return kwi_circles_meet_at_end(a, b, hit);
}
