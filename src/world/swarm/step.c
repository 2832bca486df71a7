// One step of one swarm: steering, movement and culling.
#include "world/swarm/swarm.h"
#include "world/task/pool.h"

#include <math.h>

// Every volley is asked on every step, so this merges the bits of the numbers and tests them once.
static bool is_straight(const kw_steering *steering) {
    const uint32_t merged = kwi_load_u32(&steering->accel.x) | kwi_load_u32(&steering->accel.y) |
                            kwi_load_u32(&steering->drag) | kwi_load_u32(&steering->turn) |
                            kwi_load_u32(&steering->attraction) | kwi_load_u32(&steering->thrust) |
                            kwi_load_u32(&steering->min_speed) | kwi_load_u32(&steering->max_speed);
    return merged << 1 == 0; // without the sign, since -0 is zero too
}

static void steer_volley(kw_world *world, const kwi_swarm *swarm, kwi_volley *volley) {
    kw_steering *steering = &volley->volley.steering;
    const kwi_record *followed = kwi_tasks_find(world->tasks, steering->follow);
    if (followed) {
        steering->target = followed->task.pos;
    }
    const float time = volley->volley.time_scale;
    const kwi_steer rule = {
        .accel = kw_vec_scale(steering->accel, time),
        .retention = kw_polar(1 - steering->drag * time, steering->turn * time),
        .target = steering->target,
        .attraction = steering->attraction * time,
        .thrust = steering->thrust * time,
        .min_speed = kw_max(steering->min_speed, KWI_RESTING_SPEED),
        .max_speed = steering->max_speed > 0 ? steering->max_speed : FLT_MAX,
    };
    world->kernels->steer(&swarm->columns, volley->begin, volley->end, &rule);
}

// Ages and steers the volleys. True when all of them run at the normal rate.
static bool advance_volleys(kw_world *world, kwi_swarm *swarm) {
    bool normal_rate = true;
    for (uint32_t i = 0; i < swarm->volley_count; i++) {
        kwi_volley *volley = &swarm->volleys[i];
        kw_volley *shared = &volley->volley;
        if (shared->lifetime > 0 && shared->age >= shared->lifetime) {
            kwi_swarm_kill_rows(swarm, volley->begin, volley->end);
            continue;
        }
        shared->age += shared->age < INT32_MAX;
        normal_rate &= shared->time_scale == 1;
        if (!is_straight(&shared->steering) && shared->time_scale != 0) {
            steer_volley(world, swarm, volley);
        }
    }
    return normal_rate;
}

// They have just been culled. Zeroing their rows keeps them from being counted again.
static void count_non_finite_rows(kwi_kind *kind) {
    const kwi_swarm_columns *columns = &kind->swarm->columns;
    const uint32_t scanned = kwi_bitset_words(kind->swarm->rows) * KWI_WORD_BITS;
    for (uint32_t row = 0; row < scanned; row++) {
        if (!isfinite(columns->x[row]) || !isfinite(columns->y[row])) {
            kind->stats.not_finite += row < kind->swarm->rows;
            columns->x[row] = columns->y[row] = columns->vx[row] = columns->vy[row] = 0;
        }
    }
}

static kw_vec2 centre_of(kwi_box box) {
    return kw_vec(box.left / 2 + box.right / 2, box.top / 2 + box.bottom / 2);
}

static kwi_scan plan_scan(const kwi_swarm *swarm, kwi_box keep, kwi_box interest) {
    // A larger half would make the scaled positions subnormal, which is slow.
    const float largest_half = 0x1p64F;
    const float room_for_rounding = 1.01F;
    const kw_vec2 keep_centre = centre_of(keep);
    const kw_vec2 centre = centre_of(interest);
    const kw_vec2 reach = kw_vec(kw_max(interest.right - centre.x, centre.x - interest.left),
                                 kw_max(interest.bottom - centre.y, centre.y - interest.top));
    return (kwi_scan){
        .keep_centre = keep_centre,
        .keep_scale = {2 / kw_min(keep.right - keep_centre.x, largest_half),
                       2 / kw_min(keep.bottom - keep_centre.y, largest_half)},
        .interest = interest,
        .interest_centre = centre,
        .interest_radius_squared = reach.x < 0 ? -1 : kw_vec_dot(reach, reach) * room_for_rounding,
        .alive = swarm->alive,
        .listed = swarm->listed,
        .words = kwi_bitset_words(swarm->rows),
        .backwards = swarm->backwards,
    };
}

static void reverse(kwi_listed_word *listed, uint32_t count) {
    for (uint32_t i = 0; i < count / 2; i++) {
        const kwi_listed_word first = listed[i];
        listed[i] = listed[count - 1 - i];
        listed[count - 1 - i] = first;
    }
}

static void run_scan(kwi_kind *kind, void (*kernel)(const kwi_swarm_columns *, kwi_scan *),
                     kwi_box keep, kwi_box interest) {
    kwi_swarm *swarm = kind->swarm;
    kwi_scan scan = plan_scan(swarm, keep, interest);
    kernel(&swarm->columns, &scan);
    swarm->alive_count -= scan.culled;
    swarm->backwards = !scan.backwards;
    if (scan.backwards) {
        reverse(swarm->listed, scan.listed_count);
    }
    swarm->listed_count = scan.listed_count;
    if (scan.may_have_non_finite) {
        count_non_finite_rows(kind);
    }
}

void kwi_swarm_step(kw_world *world, kwi_swarm *swarm, kwi_box interest) {
    kwi_kind *kind = &world->kinds[swarm->kind];
    const kwi_swarm_kernels *kernels = world->kernels;
    const bool normal_rate = advance_volleys(world, swarm);
    kwi_box keep = kind->cull_box;
    if (kind->desc.motion == KW_MOTION_SWEPT) {
        // It can hit something on its way out of the view, so it is culled a step later.
        run_scan(kind, kernels->scan, keep, kwi_box_nowhere());
        keep = kwi_box_everywhere();
    }
    if (normal_rate && !swarm->may_have_frozen) {
        run_scan(kind, kernels->fly, keep, interest);
        return;
    }
    for (uint32_t i = 0; i < swarm->volley_count; i++) {
        const kwi_volley *volley = &swarm->volleys[i];
        if (volley->volley.time_scale != 0) {
            kernels->move(&swarm->columns, volley->begin, volley->end, volley->volley.time_scale);
        }
    }
    run_scan(kind, kernels->scan, keep, interest);
}
