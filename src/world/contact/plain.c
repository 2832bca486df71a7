// The arithmetic of contacts between plain circles. See plain.h.
#include "world/contact/plain.h"

// kwi_narrow, for a number that is known to fit.
KWI_INLINE float narrow(double x) {
    return (float)x + 0.0F;
}

// The steps of kwi_circles_overlap, with no branch.
void kwi_plain_batch_work_out(const kw_world *world, kwi_plain_batch *batch) {
    const kwi_plain_circles *a = &batch->tasks;
    const kwi_plain_circles *b = &batch->others;
    const size_t count = batch->count;
    for (size_t i = 0; i < count; i++) {
        const kwi_vec centre = {b->x[i], b->y[i]};
        const kwi_vec apart = {a->x[i] - centre.x, a->y[i] - centre.y};
        const double reach = (double)a->radius[i] + b->radius[i];
        const double squared = kwi_vec_dot(apart, apart);
        const double distance = sqrt(squared);
        const kwi_vec normal = {apart.x / distance, apart.y / distance};
        const kwi_vec point = kwi_vec_along(centre, normal, b->radius[i]);
        batch->clearance[i] = squared - reach * reach;
        batch->point_x[i] = narrow(point.x);
        batch->point_y[i] = narrow(point.y);
        batch->normal_x[i] = narrow(normal.x);
        batch->normal_y[i] = narrow(normal.y);
        batch->depth[i] = kw_max(narrow(reach - distance), 0);
    }
    kwi_contact_cache_find_new(world, a->ids, b->ids, count, batch->began);
}
