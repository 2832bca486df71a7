// What KW_CALL does.
#include "world/script/script.h"

#include <stdio.h>

bool kw_script_push_(kw_world *world, kw_script_link_ *caller, const kw_script_ *script,
                     const void *variables) {
    kwi_frame *left = kwi_frame_called_by(world, caller);
    if (left) {
        kwi_frame_end(world, left);
    }
    kwi_frame *frame = kwi_frame_start(world, caller, script, variables);
    if (frame) {
        kwi_frame_link_to_caller(world, frame);
    }
    return frame != NULL;
}

// Whether the caller was cancelled or restarted while the script that it called was running.
static bool was_interrupted(const kw_world *world, const kw_script_link_ *caller) {
    return caller->is_named ? !kwi_frame_is_alive(world, kwi_frame_of_link(caller))
                            : kwi_task_of_link(caller)->resume == 0;
}

static void wait_a_frame(kw_script_link_ *caller) {
    if (caller->is_named) {
        kwi_frame_of_link(caller)->variables.wait = 1;
    } else {
        kwi_task_of_link(caller)->wait = 1;
    }
}

bool kw_script_go_on_(kw_world *world, kw_script_link_ *caller, const kw_script_ *script,
                      bool cancel) {
    kwi_frame *frame = kwi_frame_called_by(world, caller);
    if (frame && frame->size != script->size) {
        fprintf(stderr, "the script '%s' ends, since its snapshot is from other code\n",
                script->name);
        cancel = true;
    }
    if (frame && cancel) {
        kwi_frame_end(world, frame);
    } else if (frame) {
        kwi_frame_run(world, frame, script->function);
    }
    const bool waits = caller->callee != 0 || was_interrupted(world, caller);
    if (waits) {
        wait_a_frame(caller);
    }
    return !waits;
}
