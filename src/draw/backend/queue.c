#include "draw/backend/backend.h"

#include <stdlib.h>

enum { FIRST_CAPACITY = 256, MAX_ITEMS = 1 << 25 };

void kwi_queue_init(kwi_queue *queue, const kw_allocator *allocator) {
    const kw_buffer empty = {.allocator = allocator};
    *queue = (kwi_queue){.allocator = allocator,
                         .placements = empty,
                         .settings = empty,
                         .sorted = empty,
                         .swarm_buffers = empty};
}

// Returns `items`, moved if need be, with room for more than `needed`. Sets `ok` to false if not.
static void *grow(const kwi_queue *queue, void *items, size_t item_size, uint32_t *capacity,
                  uint32_t needed, bool *ok) {
    if (needed < *capacity) {
        return items;
    }
    const uint32_t wanted = needed + needed / 2 + FIRST_CAPACITY;
    const size_t padding = KWI_TABLE_ROW_BYTES / item_size; // paints are uploaded as a table
    void *grown = NULL;
    if (wanted <= MAX_ITEMS) {
        grown = kw_memory_resize(queue->allocator, items, wanted + padding, item_size, __FILE__,
                                 __LINE__);
    }
    if (!grown) {
        *ok = false;
        return items;
    }
    *capacity = wanted;
    return grown;
}

bool kwi_queue_grow(kwi_queue *queue) {
    bool ok = true;
    queue->instances = grow(queue, queue->instances, sizeof(kwi_instance),
                            &queue->instance_capacity, queue->instance_count, &ok);
    queue->paints = grow(queue, queue->paints, sizeof(kwi_paint), &queue->paint_capacity,
                         queue->paint_count + 1, &ok);
    queue->runs =
        grow(queue, queue->runs, sizeof(kwi_draw_run), &queue->run_capacity, queue->run_count, &ok);
    queue->failed |= !ok;
    return ok;
}

void kwi_pass_bind(kwi_pass *pass, kwi_queue *queue, kwi_binding *binding) {
    if (binding->copied_to != queue || binding->copied_at != queue->clearings) {
        binding->copied_to = queue;
        binding->copied_at = queue->clearings;
        binding->first_setting = (uint32_t)(queue->settings.size / sizeof(kwi_setting));
        kw_buffer_append(&queue->settings, binding->settings,
                         binding->setting_count * sizeof(kwi_setting));
    }
    queue->failed |= queue->settings.failed;
    if (binding->shader && !queue->settings.failed) {
        pass->shader = binding->shader;
        pass->first_setting = binding->first_setting;
        pass->setting_count = binding->setting_count;
    }
}

// Widens `pass` to cover `next` too, if one draw call can do both.
static bool join_passes(kwi_pass *pass, const kwi_pass *next) {
    if (pass->target != next->target || pass->blending != next->blending ||
        pass->smooth != next->smooth || pass->shader != next->shader ||
        pass->first_setting != next->first_setting || pass->setting_count != next->setting_count ||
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

kwi_draw_run *kwi_queue_open_run(kwi_queue *queue, int32_t layer, const kwi_pass *pass) {
    kwi_draw_run *run = kwi_queue_last_run(queue);
    if (!run || run->source != KWI_FROM_QUEUE || run->layer != layer ||
        !join_passes(&run->pass, pass)) {
        KW_ASSERT(queue->runs, "a run was opened without being reserved");
        run = &queue->runs[queue->run_count];
        *run = (kwi_draw_run){.pass = *pass,
                              .layer = layer,
                              .order = queue->run_count++,
                              .first = queue->instance_count};
    }
    return run;
}

void kwi_queue_add_triangle(kwi_queue *queue, kwi_draw_run *run, const kwi_quad *quad,
                            const kwi_paint *paint, const kwi_triangle_paint *more) {
    kwi_queue_add_paint(queue, *paint);
    *kwi_queue_add_quad(queue, run) = *quad;
    queue->paints[queue->paint_count - 1].flags |= KWI_PAINT_TRIANGLE;
    memcpy(&queue->paints[queue->paint_count++], more, sizeof *more);
    queue->shareable_paint = 0;
}

void kwi_queue_add_placed_run(kwi_queue *queue, kwi_draw_run run,
                              const kwi_buffer_draw *placement) {
    run.order = queue->run_count;
    run.placement = (uint32_t)(queue->placements.size / sizeof *placement);
    kw_buffer_append(&queue->placements, placement, sizeof *placement);
    if (!queue->placements.failed && kwi_queue_reserve(queue)) {
        queue->runs[queue->run_count++] = run;
    } else {
        queue->failed = true;
    }
}

kwi_device_buffer *kwi_queue_take_swarm_buffer(kwi_queue *queue) {
    kw_buffer *buffers = &queue->swarm_buffers;
    const kwi_device_buffer empty = {0};
    if (queue->swarm_count == buffers->size / sizeof empty) {
        kw_buffer_append(buffers, &empty, sizeof empty);
    }
    if (buffers->failed) {
        buffers->failed = false; // it keeps its contents, and a later frame may have more luck
        return NULL;
    }
    return (kwi_device_buffer *)(void *)buffers->data + queue->swarm_count++;
}

static int compare_runs(const void *left, const void *right) {
    const kwi_draw_run *a = left;
    const kwi_draw_run *b = right;
    if (a->layer != b->layer) {
        return a->layer < b->layer ? -1 : 1;
    }
    return (a->order > b->order) - (a->order < b->order);
}

static bool is_sorted(const kwi_queue *queue) {
    for (uint32_t i = 1; i < queue->run_count; i++) {
        if (queue->runs[i].layer < queue->runs[i - 1].layer) {
            return false;
        }
    }
    return true;
}

// Puts the instances in the order of their runs. Without the memory for that, fewer runs are
// joined.
static void sort_instances(kwi_queue *queue) {
    const size_t size = queue->instance_count * sizeof(kwi_instance);
    kw_buffer_clear(&queue->sorted);
    kwi_instance *sorted = size > 0 ? kw_buffer_extend(&queue->sorted, size) : NULL;
    if (!sorted) {
        return;
    }
    uint32_t count = 0;
    for (uint32_t i = 0; i < queue->run_count; i++) {
        kwi_draw_run *run = &queue->runs[i];
        if (run->source == KWI_FROM_QUEUE) {
            memcpy(sorted + count, queue->instances + run->first, run->count * sizeof *sorted);
            run->first = count;
            count += run->count;
        }
    }
    memcpy(queue->instances, sorted, size);
}

static bool join_runs(kwi_draw_run *run, const kwi_draw_run *next) {
    if (run->source != KWI_FROM_QUEUE || next->source != KWI_FROM_QUEUE ||
        run->first + run->count != next->first || !join_passes(&run->pass, &next->pass)) {
        return false;
    }
    run->count += next->count;
    return true;
}

void kwi_queue_sort(kwi_queue *queue) {
    if (!is_sorted(queue)) {
        qsort(queue->runs, queue->run_count, sizeof(kwi_draw_run), compare_runs);
        sort_instances(queue);
    }
    uint32_t kept = 0;
    for (uint32_t i = 0; i < queue->run_count; i++) {
        if (kept == 0 || !join_runs(&queue->runs[kept - 1], &queue->runs[i])) {
            queue->runs[kept++] = queue->runs[i];
        }
    }
    queue->run_count = kept;
}

void kwi_queue_clear(kwi_queue *queue) {
    queue->instance_count = 0;
    queue->paint_count = 0;
    queue->run_count = 0;
    queue->shareable_paint = 0;
    queue->swarm_count = 0;
    kw_buffer_clear(&queue->placements);
    kw_buffer_clear(&queue->settings);
    queue->clearings++;
    queue->failed = false;
}

void kwi_queue_free(kwi_queue *queue) {
    kw_free(queue->allocator, queue->instances);
    kw_free(queue->allocator, queue->paints);
    kw_free(queue->allocator, queue->runs);
    kw_buffer_free(&queue->placements);
    kw_buffer_free(&queue->settings);
    kw_buffer_free(&queue->sorted);
}
