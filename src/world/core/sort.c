// Heapsort.
#include "world/core/sort.h"

static void sift_down(uint32_t *items, uint32_t root, uint32_t count, kwi_precedes *precedes,
                      const void *context) {
    const uint32_t item = items[root];
    for (uint32_t child = 2 * root + 1; child < count; child = 2 * root + 1) {
        if (child + 1 < count && precedes(context, items[child], items[child + 1])) {
            child++;
        }
        if (!precedes(context, item, items[child])) {
            break;
        }
        items[root] = items[child];
        root = child;
    }
    items[root] = item;
}

void kwi_sort(uint32_t *items, uint32_t count, kwi_precedes *precedes, const void *context) {
    for (uint32_t root = count / 2; root > 0; root--) {
        sift_down(items, root - 1, count, precedes, context);
    }
    for (uint32_t heap = count; heap > 1; heap--) {
        const uint32_t last = items[0];
        items[0] = items[heap - 1];
        items[heap - 1] = last;
        sift_down(items, 0, heap - 1, precedes, context);
    }
}
