// Limits on the memory and the work that reading one file may take. A compressed file can be a
// thousandth of its contents, and an object of a few bytes takes over a hundred in memory, so the
// limit on a file's size is not enough.
#ifndef KOWAZA_XFILE_BUDGET_H
#define KOWAZA_XFILE_BUDGET_H

#include "xfile/document.h"

typedef struct kwi_x_budget {
    uint64_t file_size; // the most bytes in the file
    uint64_t inflated;  // the most bytes that it may inflate to
    uint64_t memory;    // the most bytes that the document may take
    uint64_t memory_used;
    uint64_t steps_left; // members that may still be visited
    bool is_memory_spent;
    kw_allocator meter;
    const kw_allocator *parent;
} kwi_x_budget;

// The limits for a file of `size` bytes. A `size_limit` of 0 gives the defaults.
kwi_x_budget kwi_x_plan_budget(uint64_t size, uint64_t size_limit);

// Makes room for records that the caller expects, however well they were compressed.
void kwi_x_extend_budget(kwi_x_budget *budget, uint64_t records, uint64_t record_size);

// Between these two calls the document's memory is counted, and refused once the budget is spent.
// `body_size` is the size of the file after inflating.
void kwi_x_start_metering(kwi_x_budget *budget, kw_x_document *document, uint64_t body_size);
void kwi_x_stop_metering(const kwi_x_budget *budget, kw_x_document *document);

#endif
