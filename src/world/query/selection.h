// What the loops over a selection's tasks and over its bullets share.
#ifndef KOWAZA_WORLD_QUERY_SELECTION_H
#define KOWAZA_WORLD_QUERY_SELECTION_H

#include "world/task/pool.h"

// The values of a selection's `by`.
typedef enum kwi_criterion {
    KWI_BY_NOTHING,
    KWI_BY_EVERYTHING,
    KWI_BY_GROUPS,
    KWI_BY_KIND,
    KWI_BY_VOLLEY,
    KWI_BY_AREA
} kwi_criterion;

// The first entries of a selection's `cursor` are for tasks, and the rest for bullets.
enum { KWI_TASK_CURSOR_SIZE = 2 };

// Whether things of this kind and group can be selected. It does not test the area or the volley.
bool kwi_selection_admits(const kw_selection *selection, int32_t kind, uint32_t group);

// Whether a shape overlaps the selection's area. No shape counts as a point.
bool kwi_selection_overlaps(const kw_selection *selection, kw_shape shape, kw_vec2 pos);

// A box around a shape, with room for the rounding of tests against it, even after it has moved by
// `travel`. It is everywhere if the shape is too large or far away for that.
kwi_box kwi_query_box(const kw_shape *shape, kw_vec2 pos, float travel);

// The bullets' halves of kw_count and kw_clear.
int32_t kwi_count_bullets(const kw_world *world, kw_selection *selection);
void kwi_clear_bullets(kw_world *world, kw_selection *selection);

#endif
