// What the macros of script.h call.
#include "world/task/pool.h"

#include <stdio.h>

bool kw_script_is_done(const kw_task *task) {
    return task->resume == KW_SCRIPT_DONE_;
}

void kw_script_restart(kw_task *task) {
    task->resume = 0;
    task->wait = 0;
}

void kw_script_enter_(kw_script_link_ *link, uint16_t resume, const char *file, int line) {
    // Release 1 let this pass, so it is a message and not an assertion.
    if (resume != 0 && link->line != 0 && !link->is_reported) {
        link->is_reported = true;
        fprintf(stderr,
                "%s:%d: this KW_BEGIN shares its task with the one on line %d, and they upset each "
                "other: make one a KW_SCRIPT, for KW_CALL or KW_FORK, or call kw_script_restart "
                "between them\n",
                file, line, (int)link->line);
    }
    link->line = (uint16_t)line;
}

void kw_script_lost_(const kw_script_link_ *link, uint16_t resume, const char *file, int line) {
    const kw_task *task = link->is_named ? NULL : kwi_task_of_link(link);
    // world/task/script.h says why a point that came from a snapshot does not assert.
    if (task ? !(kwi_record_of(task)->flags & KWI_TASK_RESTORED) : !link->is_restored) {
        kw_assert_failed(file, line,
                         "this script lost its resume point: a wait is inside a `switch`, or the "
                         "task changed scripts without kw_script_restart");
    }
    char whose[sizeof "task of kind -2147483648"] = "named script";
    if (task) {
        snprintf(whose, sizeof whose, "task of kind %d", (int)task->kind);
    }
    fprintf(stderr,
            "%s:%d: a restored %s ends its script, which has no resume point %d: the snapshot is "
            "from other code, or a wait is inside a `switch`\n",
            file, line, whose, (int)resume);
}
