// Making selections, and the tests that tasks and bullets share.
#include "world/query/selection.h"

#include <math.h>

kw_selection kw_everything(void) {
    return (kw_selection){.by = KWI_BY_EVERYTHING};
}

kw_selection kw_in_groups(uint32_t groups) {
    return (kw_selection){.by = KWI_BY_GROUPS, .groups = groups};
}

kw_selection kw_of_kind(int32_t kind) {
    return (kw_selection){.by = KWI_BY_KIND, .kind = kind};
}

kw_selection kw_in_volley(kw_volley_id volley) {
    return (kw_selection){.by = KWI_BY_VOLLEY, .volley = volley};
}

kw_selection kw_in_area(uint32_t groups, kw_shape area, kw_vec2 pos) {
    return (kw_selection){.by = KWI_BY_AREA, .groups = groups, .area = area, .area_pos = pos};
}

bool kwi_selection_admits(const kw_selection *selection, int32_t kind, uint32_t group) {
    switch ((kwi_criterion)selection->by) {
    case KWI_BY_EVERYTHING:
        return true;
    case KWI_BY_KIND:
        return kind == selection->kind;
    case KWI_BY_VOLLEY:
        return kwi_id_is_bullet(selection->volley.first) &&
               kind == kwi_bullet_kind(selection->volley.first);
    case KWI_BY_GROUPS:
    case KWI_BY_AREA:
        return (group & selection->groups) != 0;
    default:
        return false;
    }
}

bool kwi_selection_overlaps(const kw_selection *selection, kw_shape shape, kw_vec2 pos) {
    const kw_shape tested = shape.type == KW_SHAPE_NONE ? kw_point() : shape;
    return kw_shape_overlaps(&tested, pos, &selection->area, selection->area_pos);
}

kwi_box kwi_query_box(const kw_shape *shape, kw_vec2 pos, float travel) {
    const float largest_magnitude = 0x1p60F;
    kwi_box box;
    if (shape->type == KW_SHAPE_CIRCLE) { // a loop over an area asks again for each task
        const kw_vec2 centre = kw_vec_add(pos, shape->offset);
        const float radius = shape->as.circle.radius;
        box = (kwi_box){centre.x - radius, centre.y - radius, centre.x + radius, centre.y + radius};
    } else {
        box = kwi_box_of_rect(kw_shape_bounds(shape, pos));
    }
    const float magnitude =
        (fabsf(box.left) + fabsf(box.right)) + (fabsf(box.top) + fabsf(box.bottom)) + (travel + 1);
    const float margin = magnitude * (8 * FLT_EPSILON);
    return magnitude < largest_magnitude ? (kwi_box){box.left - margin, box.top - margin,
                                                     box.right + margin, box.bottom + margin}
                                         : kwi_box_everywhere();
}
