#include "draw/context/kept.h"

#include "base/hash.h"

enum { KEPT_FRAMES = 30, FAR = 1 << 29 };

// Instances that share a texture.
typedef struct chunk_part {
    const kwi_texture *texture;
    uint32_t first, count;
} chunk_part;

typedef struct kwi_kept_chunk {
    struct kwi_kept_chunk *next; // in its bucket
    uint64_t key;
    uint64_t last_frame; // on which it was drawn
    kwi_device_buffer buffer;
    uint32_t part_count;
    chunk_part parts[];
} kwi_kept_chunk;

static uint64_t whole_key(const kw_draw *draw, uint64_t key) {
    const kwi_state *state = &draw->surface->state;
    const uint64_t rest[] = {kwi_draw_picture_version(draw), state->blend == KW_BLEND_ADD,
                             (uint64_t)state->palette};
    return kwi_hash(rest, sizeof rest, kwi_hash(&state->flash, sizeof state->flash, key));
}

// Has the chunk painted into a queue of its own, with nothing moved, snapped or left out.
static kwi_queue *record(kw_draw *draw, const kwi_kept_desc *desc) {
    kwi_surface *surface = draw->surface;
    kwi_surface *recording = &draw->recording;
    recording->queue.target = surface->queue.target;
    kwi_surface_reset(recording);
    recording->state.clip = (kw_recti){-FAR, -FAR, 2 * FAR, 2 * FAR};
    recording->state.blend = surface->state.blend;
    recording->state.flash = surface->state.flash;
    recording->state.palette = surface->state.palette;
    draw->surface = recording;
    desc->paint(desc->context);
    draw->surface = surface;
    return &recording->queue;
}

// NULL on failure.
static kwi_kept_chunk *make_chunk(kw_draw *draw, const kwi_kept_desc *desc) {
    const kwi_queue *queue = record(draw, desc);
    const size_t size = sizeof(kwi_kept_chunk) + queue->run_count * sizeof(chunk_part);
    kwi_kept_chunk *chunk = queue->failed ? NULL : KW_ALLOC(draw->desc.allocator, size);
    if (!chunk) {
        return NULL;
    }
    memset(chunk, 0, size);
    chunk->part_count = queue->run_count;
    for (uint32_t i = 0; i < queue->run_count; i++) {
        const kwi_draw_run *run = &queue->runs[i];
        chunk->parts[i] = (chunk_part){run->pass.texture, run->first, run->count};
    }
    const kwi_upload upload = kwi_queue_as_upload(queue);
    if (chunk->part_count > 0 &&
        !draw->device.backend->fill_buffer(&draw->device, &chunk->buffer, &upload)) {
        kw_free(draw->desc.allocator, chunk);
        return NULL;
    }
    draw->counting.uploaded_quads += (int32_t)queue->instance_count;
    return chunk;
}

static kwi_kept_chunk *get_chunk(kw_draw *draw, const kwi_kept_desc *desc) {
    const uint64_t key = whole_key(draw, desc->key);
    kwi_kept_chunk **bucket = &draw->kept[key % KWI_KEPT_BUCKETS];
    for (kwi_kept_chunk *chunk = *bucket; chunk; chunk = chunk->next) {
        if (chunk->key == key) {
            return chunk;
        }
    }
    kwi_kept_chunk *chunk = make_chunk(draw, desc);
    if (chunk) {
        chunk->key = key;
        chunk->next = *bucket;
        *bucket = chunk;
    }
    return chunk;
}

void kwi_draw_kept(kw_draw *draw, const kwi_kept_desc *desc) {
    kwi_kept_chunk *chunk = kwi_device_has_shaders(&draw->device) ? get_chunk(draw, desc) : NULL;
    if (!chunk) {
        desc->paint(desc->context);
        return;
    }
    chunk->last_frame = draw->frames_begun;
    const kwi_state *state = &draw->surface->state;
    const kwi_transform *t = &state->transform;
    const kwi_buffer_draw placement = {.buffer = chunk->buffer,
                                       .transform = *t,
                                       .snaps = desc->snaps && t->across.y == 0 && t->down.x == 0};
    for (uint32_t i = 0; i < chunk->part_count; i++) {
        const chunk_part *part = &chunk->parts[i];
        const kwi_draw_run run = {.pass = kwi_draw_pass(draw, part->texture),
                                  .source = KWI_FROM_KEPT,
                                  .layer = state->layer,
                                  .first = part->first,
                                  .count = part->count};
        kwi_queue_add_placed_run(&draw->surface->queue, run, &placement);
    }
}

void kwi_kept_drop(kw_draw *draw, bool all) {
    for (size_t i = 0; i < KWI_KEPT_BUCKETS; i++) {
        for (kwi_kept_chunk **link = &draw->kept[i]; *link;) {
            kwi_kept_chunk *chunk = *link;
            if (all || draw->frames_begun - chunk->last_frame > KEPT_FRAMES) {
                *link = chunk->next;
                draw->device.backend->destroy_buffer(&draw->device, &chunk->buffer);
                kw_free(draw->desc.allocator, chunk);
            } else {
                link = &chunk->next;
            }
        }
    }
}
