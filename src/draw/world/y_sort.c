// Drawing what stands lower on the screen over what stands higher, as a view from above needs.
#include "draw/world/scene.h"

#include <math.h>
#include <stdlib.h>

typedef struct deferred {
    int32_t layer;
    float foot;          // the y of its lowest point
    size_t order;        // in which it was met, which settles a tie
    const kw_task *task; // NULL for a tile
    kwi_tile_picture picture;
    kw_blend blend;
} deferred;

static void defer(kwi_scene *scene, deferred item) {
    item.order = scene->deferred.size;
    item.foot = isnan(item.foot) ? 0 : item.foot;
    kw_buffer_append(&scene->deferred, &item, sizeof item);
}

void kwi_scene_defer_task(kwi_scene *scene, const kw_task *task) {
    const kw_shape shape = kw_task_shape(scene->world, task);
    const kw_rect bounds = kw_shape_bounds(&shape, task->pos);
    defer(scene, (deferred){.layer = kw_kind_get(scene->world, task->kind)->layer,
                            .foot = bounds.y + bounds.h,
                            .task = task});
}

void kwi_scene_defer_tile(void *scene, const kwi_tile_picture *picture) {
    const kwi_state *state = &((kwi_scene *)scene)->draw->surface->state;
    const kw_rect bounds = kwi_map_placement_box(&picture->place);
    defer(scene, (deferred){.layer = state->layer,
                            .foot = bounds.y + bounds.h,
                            .picture = *picture,
                            .blend = state->blend});
}

static int compare(const void *left, const void *right) {
    const deferred *a = left;
    const deferred *b = right;
    if (a->layer != b->layer) {
        return a->layer < b->layer ? -1 : 1;
    }
    if (a->foot != b->foot) {
        return a->foot < b->foot ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

void kwi_scene_draw_deferred(kwi_scene *scene) {
    if (scene->deferred.failed) {
        kwi_draw_report(scene->draw,
                        &(kw_error){KW_ERROR_MEMORY, "out of memory for sorting by y"});
    }
    deferred *items = (deferred *)scene->deferred.data;
    const size_t count = scene->deferred.size / sizeof *items;
    if (count > 1) {
        qsort(items, count, sizeof *items, compare);
    }
    for (size_t i = 0; i < count; i++) {
        if (items[i].task) {
            kwi_scene_draw_task(scene, items[i].task);
        } else {
            kwi_scene_enter(scene, items[i].layer, items[i].blend, 0);
            kwi_map_draw_tile(&scene->painter, &items[i].picture);
        }
    }
    kw_buffer_clear(&scene->deferred);
}
