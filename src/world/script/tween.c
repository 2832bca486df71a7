// The scripts that come with the library. Their resume points are stored in snapshots.
#include "world/script/script.h"

// It ends exactly on `to`, which kw_lerp may miss by a bit.
static float eased(float from, float to, kw_ease ease, int32_t done, int32_t frames) {
    return done >= frames ? to : kw_lerp(from, to, kw_ease_at(ease, (float)done / (float)frames));
}

// A stranger's snapshot can hold any number.
static kw_ease known_ease(const kw_world *world, kw_ease ease) {
    const bool is_known = (uint32_t)ease <= KW_EASE_OUT_BACK;
    return is_known || !world->scripts->has_foreign ? ease : KW_EASE_LINEAR;
}

KW_SCRIPT_BODY(kw_move_to) {
    KW_BEGIN(my);
    my->from_ = task->pos;
    while (my->done_ < my->frames) {
        const kw_ease ease = known_ease(world, my->ease);
        my->done_++;
        task->pos = kw_vec(eased(my->from_.x, my->pos.x, ease, my->done_, my->frames),
                           eased(my->from_.y, my->pos.y, ease, my->done_, my->frames));
        KW_WAIT(my, 1);
    }
    if (my->frames <= 0) {
        task->pos = my->pos;
    }
    KW_END(my);
}

KW_SCRIPT_BODY(kw_tweening) {
    KW_BEGIN(my);
    while (my->done < my->frames) {
        my->done++;
        my->value = eased(my->from, my->to, known_ease(world, my->ease), my->done, my->frames);
        KW_WAIT(my, 1);
    }
    my->value = my->to;
    KW_END(my);
}

bool kw_script_tween_(kw_world *world, kw_script_link_ *caller, float *variable) {
    const kwi_frame *frame = kwi_frame_called_by(world, caller);
    const bool has_ended = kw_script_go_on_(world, caller, KW_SCRIPT_OF_(kw_tweening), false);
    // A frame that has just been freed still holds its variables.
    if (frame && frame->size == sizeof(kw_tweening_members_)) {
        memcpy(variable, frame->variables.members + offsetof(kw_tweening_members_, value),
               sizeof *variable);
    }
    return has_ended;
}
