// A fresh huge page usually costs a tenth of the ordinary pages that it replaces. But a virtual
// machine may have handed its free huge pages back to the host, and then it costs five times more
// than they do. No call tells which is the case, so this times them, and changes sides if need be.
#include "bignum/pages.h"

#include "base/bits.h"
#include "base/os.h"
#include "bignum/limbs.h"
#include "bignum/parallel.h"

enum {
    ORDINARY_PAGE = 4096,
    HUGE_PAGE = 2 << 20,
    MIN_SIZE = 2 * HUGE_PAGE,
    PATIENCE = 2, // slow pages in a row; a single one may have been an interruption
};

// What the ordinary pages of one huge page are taken to cost, with their slower use, until timed.
static const double ORDINARY_SECONDS = 0.002;

typedef struct page_run {
    uint8_t *first;
    size_t count; // huge pages
    size_t workers;
} page_run;

static double seconds_to_touch(uint8_t *page, bool as_huge) {
    const double start = kw_time_now();
    if (as_huge) {
        kwi_memory_prefer_huge_pages(page, HUGE_PAGE);
    }
    for (size_t offset = 0; offset < HUGE_PAGE; offset += ORDINARY_PAGE) {
        page[offset] = 0;
    }
    return kw_time_now() - start;
}

static bool touch_share(void *context, size_t share, size_t worker) {
    (void)worker;
    const page_run *run = context;
    const size_t end = run->count * (share + 1) / run->workers;
    bool as_huge = true;
    double other_seconds = ORDINARY_SECONDS;
    int slow_pages = 0;
    for (size_t page = run->count * share / run->workers; page < end; page++) {
        const double seconds = seconds_to_touch(run->first + page * HUGE_PAGE, as_huge);
        slow_pages = seconds > other_seconds ? slow_pages + 1 : 0;
        if (slow_pages == PATIENCE) {
            as_huge = !as_huge;
            other_seconds = seconds;
            slow_pages = 0;
        }
    }
    return true;
}

void kwi_pages_prepare(void *block, size_t size, size_t workers) {
    if (size < MIN_SIZE) {
        return;
    }
    page_run run = {.first = kwi_align_pointer(block, HUGE_PAGE)};
    run.count = (size - (size_t)(run.first - (uint8_t *)block)) / HUGE_PAGE;
    run.workers = kwi_min_size(workers, run.count);
    kwi_parallel_run(&(kwi_parallel_work){
        .run = touch_share, .context = &run, .count = run.workers, .workers = run.workers});
}
