#include "world/motion/coast.h"

#include "collide/shape/compound.h"

static bool stop_at_once(void *context, const kw_compound_part *part) {
    (void)context;
    (void)part;
    return true;
}

// A level keeps its slopes in a compound, whose bounds are as large as those of its tiles.
bool kwi_coast_past_solid(const kwi_solid_task *task, kwi_box way) {
    const kwi_solid *solid = &task->solid;
    if (solid->shape->type != KW_SHAPE_COMPOUND || !kwi_vec_is_zero(solid->move)) {
        return false;
    }
    const kwi_vec origin = kwi_vec_add(solid->pos, kwi_vec_of(solid->shape->offset));
    const kwi_bounds area = {{way.left - origin.x, way.top - origin.y},
                             {way.right - origin.x, way.bottom - origin.y}};
    return !kwi_compound_each_part(solid->shape->as.compound, area, (kwi_vec){0, 0}, stop_at_once,
                                   NULL);
}
