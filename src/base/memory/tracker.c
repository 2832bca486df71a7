#include <kowaza/allocator.h>

#include "base/os.h"

#include <stdio.h>

// Lies before each block. The headers form a ring, in order of allocation.
typedef struct header {
    _Alignas(16) struct header *previous;
    struct header *next;
    kw_leak origin;
} header;

struct kw_tracker {
    header ring;
    kw_allocator allocator;
    const kw_allocator *parent;
    kwi_mutex mutex;
    kw_tracker_stats stats;
    uint64_t request_to_refuse;
};

static void link_block(kw_tracker *tracker, header *block) {
    block->previous = tracker->ring.previous;
    block->next = &tracker->ring;
    block->previous->next = block;
    tracker->ring.previous = block;
    tracker->stats.live_blocks++;
    tracker->stats.live_bytes += block->origin.size;
    if (tracker->stats.live_bytes > tracker->stats.peak_bytes) {
        tracker->stats.peak_bytes = tracker->stats.live_bytes;
    }
}

static void unlink_block(kw_tracker *tracker, const header *block) {
    block->previous->next = block->next;
    block->next->previous = block->previous;
    tracker->stats.live_blocks--;
    tracker->stats.live_bytes -= block->origin.size;
}

static void *resize_block(kw_tracker *tracker, header *old, kw_leak origin) {
    if (++tracker->stats.requests == tracker->request_to_refuse) {
        return NULL;
    }
    if (old) {
        unlink_block(tracker, old);
    }
    header *block = kw_memory_resize(tracker->parent, old, 1, sizeof(header) + origin.size,
                                     origin.file, origin.line);
    if (!block) {
        if (old) {
            link_block(tracker, old);
        }
        return NULL;
    }
    block->origin = origin;
    link_block(tracker, block);
    return block + 1;
}

static void *tracked_resize(void *context, void *block, size_t size, const char *file, int line) {
    kw_tracker *tracker = context;
    header *old = block ? (header *)block - 1 : NULL;
    void *result = NULL;
    kwi_mutex_lock(&tracker->mutex);
    if (size > 0) {
        result = resize_block(tracker, old, (kw_leak){file, line, size});
    } else if (old) {
        unlink_block(tracker, old);
        kw_free(tracker->parent, old);
    }
    kwi_mutex_unlock(&tracker->mutex);
    return result;
}

kw_tracker *kw_tracker_create(const kw_allocator *parent) {
    kw_tracker *tracker = KW_NEW(parent, kw_tracker, 1);
    if (!tracker) {
        return NULL;
    }
    tracker->allocator = (kw_allocator){tracked_resize, tracker};
    tracker->parent = parent;
    tracker->ring.previous = &tracker->ring;
    tracker->ring.next = &tracker->ring;
    kwi_mutex_init(&tracker->mutex);
    return tracker;
}

void kw_tracker_destroy(kw_tracker *tracker) {
    if (!tracker) {
        return;
    }
    header *block = tracker->ring.next;
    while (block != &tracker->ring) {
        header *next = block->next;
        kw_free(tracker->parent, block);
        block = next;
    }
    kwi_mutex_destroy(&tracker->mutex);
    kw_free(tracker->parent, tracker);
}

const kw_allocator *kw_tracker_allocator(kw_tracker *tracker) {
    return &tracker->allocator;
}

kw_tracker_stats kw_tracker_get_stats(kw_tracker *tracker) {
    kwi_mutex_lock(&tracker->mutex);
    const kw_tracker_stats stats = tracker->stats;
    kwi_mutex_unlock(&tracker->mutex);
    return stats;
}

static void print_leak(void *context, const kw_leak *leak) {
    (void)context;
    fprintf(stderr, "%s:%d: leaked %zu bytes\n", leak->file, leak->line, leak->size);
}

size_t kw_tracker_report(kw_tracker *tracker, void (*visit)(void *context, const kw_leak *leak),
                         void *context) {
    if (!visit) {
        visit = print_leak;
    }
    kwi_mutex_lock(&tracker->mutex);
    for (const header *block = tracker->ring.next; block != &tracker->ring; block = block->next) {
        visit(context, &block->origin);
    }
    const size_t count = tracker->stats.live_blocks;
    kwi_mutex_unlock(&tracker->mutex);
    return count;
}

void kw_tracker_fail_at(kw_tracker *tracker, uint64_t nth) {
    kwi_mutex_lock(&tracker->mutex);
    tracker->request_to_refuse = nth > 0 ? tracker->stats.requests + nth : 0;
    kwi_mutex_unlock(&tracker->mutex);
}
