// The hash of a timeline. It is stored in replays, so its bytes must not change.
#include "world/kind/timeline.h"

static void add_steering(kw_buffer *out, const kw_steering *steering) {
    const float numbers[] = {steering->accel.x,   steering->accel.y,    steering->drag,
                             steering->turn,      steering->attraction, steering->target.x,
                             steering->target.y,  steering->thrust,     steering->min_speed,
                             steering->max_speed, steering->homing};
    kw_buffer_append(out, numbers, sizeof numbers);
}

// It leaves out `tint`, `scale`, `spin` and `effects`, which only drawing reads.
static void add_emit(kw_buffer *out, const kw_emit_desc *desc) {
    const int32_t integers[] = {desc->count, desc->ring, desc->rows,          desc->lifetime,
                                desc->frame, desc->then, (int32_t)desc->value};
    const float numbers[] = {
        desc->pos.x,        desc->pos.y,        desc->angle,       desc->spread, desc->speed,
        desc->speed_step,   desc->radius,       desc->vel.x,       desc->vel.y,  desc->angle_jitter,
        desc->speed_jitter, desc->pos_jitter.x, desc->pos_jitter.y};
    kw_buffer_append(out, integers, sizeof integers);
    kw_buffer_append(out, numbers, sizeof numbers);
    add_steering(out, &desc->steering);
}

static void add_change(kw_buffer *out, kw_change change) {
    kw_buffer_i32(out, (int32_t)change.mode);
    kw_buffer_f32(out, change.value);
}

static void add_step(kw_buffer *out, const kw_timeline_step *step) {
    const int32_t integers[] = {step->after,         step->times,     step->over,
                                (int32_t)step->ease, step->emit.kind, step->become.kind};
    const uint32_t bits[] = {step->open_edges, step->aim, step->follow};
    const uint8_t switches[] = {step->at_edge,          step->bounce,      step->wrap,
                                step->steering != NULL, step->emit.is_set, step->absolute,
                                step->become.is_set,    step->vanish};
    kw_buffer_append(out, integers, sizeof integers);
    kw_buffer_append(out, bits, sizeof bits);
    kw_buffer_append(out, switches, sizeof switches);
    add_change(out, step->angle);
    add_change(out, step->speed);
    if (step->steering) {
        add_steering(out, step->steering);
    }
    if (step->emit.is_set) {
        add_emit(out, &step->emitted);
    }
}

bool kwi_timeline_compute_digest(const kw_world *world, kwi_timeline *timeline) {
    kw_buffer out = {.allocator = world->desc.allocator};
    for (int32_t i = 0; i < timeline->step_count; i++) {
        add_step(&out, &timeline->steps[i]);
    }
    const bool ok = !out.failed;
    timeline->digest = ok ? world->hash(out.data, out.size, 0) : 0;
    kw_buffer_free(&out);
    return ok;
}
