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

void kw_script_lost_(kw_task *task, const char *file, int line) {
    // world/task/script.h says why a point that came from a snapshot does not assert.
    if (!(kwi_record_of(task)->flags & KWI_TASK_RESTORED)) {
        kw_assert_failed(file, line,
                         "this script lost its resume point: a wait is inside a `switch`, or the "
                         "task changed scripts without kw_script_restart");
    }
    fprintf(stderr,
            "%s:%d: a restored task of kind %d ends its script, which has no resume point %d: the "
            "snapshot is from other code, or a wait is inside a `switch`\n",
            file, line, (int)task->kind, (int)task->resume);
    task->resume = KW_SCRIPT_DONE_;
}
