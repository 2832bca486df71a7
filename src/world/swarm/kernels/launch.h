// Giving new bullets their jitter and velocity. This is plain C, which the compiler vectorises for
// the file that includes it.
#include "base/series.h"
#include "base/splitmix.h"

static void jitter_values(float *values, uint32_t count, float most, kw_random random,
                          uint32_t stride) {
    for (size_t i = 0; i < count; i++) {
        kw_random draw = random;
        values[i] += kwi_random_float(&draw, -most, most);
        kwi_random_skip(&random, stride);
    }
}

static void launch_columns(float *restrict x, float *restrict y, float *restrict vx,
                           float *restrict vy, size_t count, kwi_launch launch) {
    for (size_t i = 0; i < count; i++) {
        const kw_vec2 heading = kwi_unit_vector(vx[i]);
        const kw_vec2 vel = kwi_launch_velocity(&launch, heading, vy[i]);
        x[i] += heading.x * launch.radius;
        y[i] += heading.y * launch.radius;
        vx[i] = vel.x;
        vy[i] = vel.y;
    }
}

static void launch_rows(const kwi_swarm_columns *columns, uint32_t count,
                        const kwi_launch *launch) {
    launch_columns(columns->x, columns->y, columns->vx, columns->vy, count, *launch);
}
