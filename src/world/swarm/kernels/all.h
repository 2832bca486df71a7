// The kernels, written once over "lanes" of floats. The file of each processor defines LANES, the
// types `lanes` and `truths` and the operations on them, and then includes this file. `least` and
// `greatest` treat NaN as kw_min and kw_max do, and `either_reaches_two` holds for it.
// `roughly_multiply_add` may be fused, so no result may depend on its last bit.
#include "world/swarm/kernels/lanes.h"

#include "world/swarm/kernels/course.h"
#include "world/swarm/kernels/grid.h"
#include "world/swarm/kernels/launch.h"
#include "world/swarm/kernels/pull.h"
#include "world/swarm/kernels/scan.h"
#include "world/swarm/kernels/steer.h"
#include "world/swarm/kernels/volleys.h"

static void use_these_kernels(kwi_swarm_kernels *kernels) {
    kernels->fly = fly_and_scan;
    kernels->scan = scan_only;
    kernels->rows_inside = rows_inside;
    kernels->move = move_rows;
    kernels->steer = steer_rows;
    kernels->steer_alike = steer_alike;
    kernels->pull = pull_rows;
    kernels->jitter = jitter_values;
    kernels->launch = launch_rows;
    kernels->change_speed = change_speed;
    kernels->turn_by = turn_by;
    kernels->turn_to = turn_to;
    kernels->rows_leaving = rows_leaving;
    kernels->rows_on_tiles = rows_on_tiles;
    kernels->rows_on_mask = rows_on_mask;
    kernels->rank = rank_volleys;
    kernels->find_due = find_due;
}
