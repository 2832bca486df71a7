#include "draw/backend/queue.h"

#include <stdlib.h>
#include <string.h>

enum { FIRST_CAPACITY = 256, MAX_ITEMS = 1 << 28 };

// Returns `items`, moved if need be, with room for more than `needed`. Sets `ok` to false if not.
static void *grow(const kwi_queue *queue, void *items, size_t item_size, uint32_t *capacity,
                  uint64_t needed, bool *ok) {
    if (needed < *capacity) {
        return items;
    }
    const uint64_t wanted = needed + needed / 2 + FIRST_CAPACITY;
    void *grown = NULL;
    if (wanted <= MAX_ITEMS) {
        grown = kw_memory_resize(queue->allocator, items, wanted, item_size, __FILE__, __LINE__);
    }
    if (!grown) {
        *ok = false;
        return items;
    }
    *capacity = (uint32_t)wanted;
    return grown;
}

bool kwi_queue_grow(kwi_queue *queue, uint32_t quads) {
    bool ok = true;
    queue->quads = grow(queue, queue->quads, sizeof(kwi_quad), &queue->quad_capacity,
                        (uint64_t)queue->quad_count + quads, &ok);
    queue->paints = grow(queue, queue->paints, sizeof(kwi_paint), &queue->paint_capacity,
                         queue->paint_count, &ok);
    queue->runs =
        grow(queue, queue->runs, sizeof(kwi_quad_run), &queue->run_capacity, queue->run_count, &ok);
    queue->failed |= !ok;
    return ok;
}

bool kwi_pass_join(kwi_pass *pass, const kwi_pass *next) {
    if (pass->multiply != next->multiply ||
        memcmp(&pass->clip, &next->clip, sizeof pass->clip) != 0) {
        return false;
    }
    if (pass->texture == next->texture) {
        return true;
    }
    // Plain colour is drawn from the white corner of an atlas page, which a canvas does not have.
    const kwi_texture *texture = pass->texture ? pass->texture : next->texture;
    if ((pass->texture && next->texture) || !texture->has_white_corner) {
        return false;
    }
    pass->texture = texture;
    return true;
}

kwi_quad_run *kwi_queue_open_run(kwi_queue *queue, int32_t layer, const kwi_pass *pass) {
    kwi_quad_run *run = kwi_queue_last_run(queue);
    if (!run || run->layer != layer || !kwi_pass_join(&run->pass, pass)) {
        KW_ASSERT(queue->runs, "quads were committed without being reserved");
        run = &queue->runs[queue->run_count++];
        *run = (kwi_quad_run){*pass, layer, queue->quad_count, queue->paint_count, 0};
    }
    return run;
}

static int compare_runs(const void *left, const void *right) {
    const kwi_quad_run *a = left;
    const kwi_quad_run *b = right;
    if (a->layer != b->layer) {
        return a->layer < b->layer ? -1 : 1;
    }
    return (a->first_quad > b->first_quad) - (a->first_quad < b->first_quad);
}

void kwi_queue_sort(kwi_queue *queue) {
    if (queue->run_count > 1) {
        qsort(queue->runs, queue->run_count, sizeof(kwi_quad_run), compare_runs);
    }
}

void kwi_queue_clear(kwi_queue *queue) {
    queue->quad_count = 0;
    queue->paint_count = 0;
    queue->run_count = 0;
    queue->failed = false;
}

void kwi_queue_free(kwi_queue *queue) {
    kw_free(queue->allocator, queue->quads);
    kw_free(queue->allocator, queue->paints);
    kw_free(queue->allocator, queue->runs);
}
