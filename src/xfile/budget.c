#include "xfile/budget.h"

enum {
    DEFAULT_SIZE_LIMIT = 1 << 30,

    // By default any file may take this much, and a larger file may take more in proportion.
    FREE_BYTES = 64 << 20,
    INFLATED_PER_BYTE = 100,
    MEMORY_PER_BYTE = 32,

    // With a size limit of the caller's, the memory follows from that limit instead.
    MEMORY_PER_BYTE_OF_LIMIT = 6,
    LEAST_MEMORY = 16 << 20,

    // A member with a value takes at least two bytes of the file, so real files are far below this.
    STEPS_PER_BYTE = 4,
    FREE_STEPS = 16 << 20,
};

static uint64_t larger(uint64_t a, uint64_t b) {
    return a > b ? a : b;
}

kwi_x_budget kwi_x_plan_budget(uint64_t size, uint64_t size_limit) {
    if (size_limit > 0) {
        const uint64_t memory = kwi_x_times(size_limit, MEMORY_PER_BYTE_OF_LIMIT);
        return (kwi_x_budget){.file_size = size_limit,
                              .inflated = size_limit,
                              .memory = larger(memory, LEAST_MEMORY)};
    }
    return (kwi_x_budget){.file_size = DEFAULT_SIZE_LIMIT,
                          .inflated = larger(kwi_x_times(size, INFLATED_PER_BYTE), FREE_BYTES),
                          .memory = FREE_BYTES + kwi_x_times(size, MEMORY_PER_BYTE)};
}

void kwi_x_extend_budget(kwi_x_budget *budget, uint64_t records, uint64_t record_size) {
    const uint64_t each = sizeof(kwi_x_object) + kwi_x_times(record_size, MEMORY_PER_BYTE);
    budget->inflated += kwi_x_times(records, each);
    budget->memory += kwi_x_times(records, each);
}

// What is freed is not given back to the budget, as a document frees next to nothing.
static void *resize(void *context, void *block, size_t size, const char *file, int line) {
    kwi_x_budget *budget = context;
    if (size == 0) {
        kw_free(budget->parent, block);
        return NULL;
    }
    if (size > budget->memory - budget->memory_used) {
        budget->is_memory_spent = true;
        return NULL;
    }
    budget->memory_used += size;
    return kw_memory_resize(budget->parent, block, 1, size, file, line);
}

static void set_allocator(kw_x_document *document, const kw_allocator *allocator) {
    document->arena.allocator = allocator;
    document->templates.allocator = allocator;
    document->undeclared.allocator = allocator;
    document->objects_by_name.allocator = allocator;
    document->objects_by_guid.allocator = allocator;
    document->declared.allocator = allocator;
}

void kwi_x_start_metering(kwi_x_budget *budget, kw_x_document *document, uint64_t body_size) {
    budget->memory += body_size; // the first block of values is as large as the body
    budget->steps_left = FREE_STEPS + STEPS_PER_BYTE * body_size;
    budget->parent = document->arena.allocator;
    budget->meter = (kw_allocator){resize, budget};
    set_allocator(document, &budget->meter);
}

void kwi_x_stop_metering(const kwi_x_budget *budget, kw_x_document *document) {
    set_allocator(document, budget->parent);
}
