#include "draw/world/instances.h"

#include "base/cpu.h"

#include <math.h>

// The plain twin of kwi_instances_place_avx2.
static uint32_t place(const kwi_instances_plan *shared, const kw_bullets_const *run,
                      kwi_quad *restrict out) {
    const kwi_instances_plan plan = *shared;
    const kwi_transform *t = &plan.transform;
    uint32_t count = 0;
    for (int32_t i = 0; i < run->count; i++) {
        const kw_vec2 vel = kw_vec(run->vx[i], run->vy[i]);
        const kw_vec2 pos = kw_vec_sub(kw_vec(run->x[i], run->y[i]), kw_vec_scale(vel, plan.back));
        const kw_vec2 center = kwi_transform_point(t, pos);
        kw_vec2 heading = kw_vec(1, 0);
        if (plan.turns) {
            heading = kw_vec(vel.x + KWI_HEADING_BIAS, vel.y);
            heading = kw_vec_scale(heading, 1 / sqrtf(kw_vec_dot(heading, heading)));
        }
        const kw_vec2 across = kw_vec_scale(heading, plan.half.x);
        const kw_vec2 down = kw_vec(heading.y * -plan.half.y, heading.x * plan.half.y);
        out[count] =
            kwi_quad_around(center, kwi_transform_vector(t, across), kwi_transform_vector(t, down));
        if (plan.snaps) {
            kwi_quad_snap(&out[count]);
        }
        // No branch, since bullets are in and out of sight at random. NaN is out.
        count += (center.x > plan.left) & (center.x < plan.right) & (center.y > plan.top) &
                 (center.y < plan.bottom);
    }
    return count;
}

static uint32_t place_quickly(const kw_draw *draw, const kwi_instances_plan *plan,
                              const kw_bullets_const *run, kwi_quad *out) {
#if KWI_HAS_AVX2
    if (draw->simd == KW_SIMD_AVX2) {
        return kwi_instances_place_avx2(plan, run, out);
    }
#endif
    (void)draw;
    return place(plan, run, out);
}

void kwi_instances_draw(kw_draw *draw, const kwi_instances *instances, const kw_bullets_const *run,
                        float back) {
    const kwi_state *state = &draw->surface->state;
    const kwi_transform *t = &state->transform;
    const float zoom =
        kw_max(fabsf(t->across.x) + fabsf(t->down.x), fabsf(t->across.y) + fabsf(t->down.y));
    const float reach = (fabsf(instances->half.x) + fabsf(instances->half.y)) * zoom;
    kwi_quad *out = kwi_queue_reserve(&draw->surface->queue, (uint32_t)run->count + 1);
    if (!out || !isfinite(reach)) {
        return;
    }
    const kw_recti clip = state->clip;
    const bool is_upright = !instances->turns && t->across.y == 0 && t->down.x == 0;
    const kwi_instances_plan plan = {
        .transform = {t->across, t->down, kwi_transform_point(t, instances->offset)},
        .half = instances->half,
        .back = back,
        .left = clip.x - reach,
        .top = clip.y - reach,
        .right = clip.x + clip.w + reach,
        .bottom = clip.y + clip.h + reach,
        .turns = instances->turns,
        .snaps = is_upright && !draw->device.smooth};
    kwi_draw_commit(draw, instances->cell, instances->ink, place_quickly(draw, &plan, run, out));
}
