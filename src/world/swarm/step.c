// One step of one swarm: steering, movement and culling.
#include "world/swarm/steering.h"

// Rows are steered and then scanned this many words at a time, so that the scan finds them in a
// near cache.
enum { STEERED_WORDS = 64 };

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
    };
}

static void reverse(kwi_listed_word *listed, uint32_t count) {
    for (uint32_t i = 0; i < count / 2; i++) {
        const kwi_listed_word first = listed[i];
        listed[i] = listed[count - 1 - i];
        listed[count - 1 - i] = first;
    }
}

static void finish_scan(kwi_kind *kind, const kwi_scan *scan) {
    kwi_swarm *swarm = kind->swarm;
    swarm->alive_count -= scan->culled;
    kind->stats.not_finite += scan->not_finite;
    if (scan->backwards) {
        reverse(swarm->listed, scan->listed_count);
    }
    swarm->listed_count = scan->listed_count;
}

void kwi_swarm_begin_pull(const kw_world *world, kwi_swarm *swarm) {
    if (!swarm->pulled && swarm->alive_count > 0 && kwi_pulls_are_swept(world)) {
        const size_t size = (size_t)kwi_bitset_words(swarm->rows) * KWI_WORD_BITS * sizeof(float);
        memcpy(swarm->from_x, swarm->columns.x, size);
        memcpy(swarm->from_y, swarm->columns.y, size);
        swarm->pulled = true;
    }
}

// Culls the bullets that were outside the view before this step's move.
static void cull_before_move(const kw_world *world, kwi_kind *kind) {
    const kwi_swarm *swarm = kind->swarm;
    kwi_swarm_columns before = swarm->columns;
    if (swarm->pulled) {
        before.x = swarm->from_x;
        before.y = swarm->from_y;
    }
    const uint32_t words = kwi_bitset_words(swarm->rows);
    kwi_scan scan = plan_scan(swarm, kind->cull_box, kwi_box_nowhere());
    for (uint32_t first = 0; first < words; first += KWI_SCAN_WORDS) {
        const uint32_t end = words - first < KWI_SCAN_WORDS ? words : first + KWI_SCAN_WORDS;
        world->kernels->scan(&before, first, end, &scan);
    }
    finish_scan(kind, &scan);
}

static void move_and_scan(const kw_world *world, kwi_kind *kind, kwi_box keep, kwi_box interest) {
    kwi_swarm *swarm = kind->swarm;
    kwi_steering_plan plan;
    kwi_steering_begin(world, swarm, &plan);
    const bool one_pass = !plan.steers && (!plan.moves || plan.moved);
    const uint32_t stretch = one_pass ? KWI_SCAN_WORDS : STEERED_WORDS;
    kwi_scan_kernel *kernel = plan.moves ? world->kernels->scan : world->kernels->fly;
    kwi_scan scan = plan_scan(swarm, keep, interest);
    scan.backwards = swarm->backwards;
    swarm->backwards = !scan.backwards;
    // The oldest bullets tend to die first, so whole words at the start are often dead.
    const uint32_t begin = kwi_bitset_find(swarm->alive, 0, swarm->rows, true) / KWI_WORD_BITS;
    const uint32_t end = kwi_bitset_words(swarm->rows);
    for (uint32_t left = end - begin; left > 0;) {
        const uint32_t count = left < stretch ? left : stretch;
        const uint32_t first = scan.backwards ? begin + left - count : end - left;
        kwi_steering_run(world, swarm, &plan, first, first + count);
        kernel(&swarm->columns, first, first + count, &scan);
        left -= count;
    }
    finish_scan(kind, &scan);
}

void kwi_swarm_step(kw_world *world, kwi_swarm *swarm, kwi_box interest) {
    kwi_kind *kind = &world->kinds[swarm->kind];
    kwi_views_commit(swarm);
    kwi_volleys_age(world, swarm);
    if (kind->desc.motion == KW_MOTION_SWEPT) {
        // A swept bullet can hit something on its way out of the view, so it is culled a step
        // later.
        cull_before_move(world, kind);
        move_and_scan(world, kind, kwi_box_everywhere(), interest);
    } else {
        move_and_scan(world, kind, kind->cull_box, interest);
    }
    kwi_views_refresh(swarm);
    swarm->stepped = true;
    swarm->stepped_rows = swarm->rows;
}
