// What the macros of script.h call.
#include "world/task/pool.h"

bool kw_script_is_done(const kw_task *task) {
    return task->resume == KW_SCRIPT_DONE_;
}

void kw_script_restart(kw_task *task) {
    task->resume = 0;
    task->wait = 0;
}

void kw_script_lost_(kw_task *task, const char *file, int line) {
    // script.h says why a point from a snapshot does not assert.
    if (!(kwi_record_of(task)->flags & KWI_TASK_RESTORED)) {
        kw_assert_failed(file, line,
                         "this script lost its resume point: a wait is inside a `switch`, or the "
                         "task changed scripts without kw_script_restart");
    }
    task->resume = KW_SCRIPT_DONE_;
}
