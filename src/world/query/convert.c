// Turning bullets into another kind.
#include "world/query/bullet_selection.h"
#include "world/swarm/transfer.h"

typedef struct conversion {
    kw_convert_desc desc;
    int32_t kind;
    kwi_destination to;
    const kwi_volley *source; // the volley whose bullets `to` was made for
    kwi_cancel_effects effects;
    kw_volley_id first_volley;
    int32_t count;
} conversion;

static kw_emit_desc emit_of(const conversion *job, const kwi_swarm *from, uint32_t row) {
    return job->desc.emit ? *job->desc.emit : (kw_emit_desc){.vel = kwi_swarm_vel(from, row)};
}

static void spawn_task(kw_world *world, const conversion *job, const kwi_bullet *bullet) {
    const kw_emit_desc emitted = emit_of(job, bullet->swarm, bullet->row);
    const kw_volley *look = kwi_volley_values(bullet->swarm, bullet->volley);
    kw_spawn_desc spawn = {.pos =
                               kw_vec_add(emitted.pos, kwi_swarm_pos(bullet->swarm, bullet->row)),
                           .vel = emitted.vel,
                           .frame = job->desc.keep_look ? look->frame : emitted.frame,
                           .tint = job->desc.keep_look ? look->tint : emitted.tint};
    if (job->desc.relative && job->desc.emit) {
        const kw_vec2 heading = kwi_swarm_heading(bullet->swarm, bullet->row);
        spawn.vel = kw_vec_rotate(spawn.vel, kw_vec_angle(heading));
    }
    kw_spawn(world, job->kind, &spawn);
}

static kwi_destination destination_of(kw_world *world, const conversion *job,
                                      const kwi_bullet *bullet) {
    const kw_emit_desc emitted = emit_of(job, bullet->swarm, bullet->row);
    kwi_destination to = kwi_destination_of_emit(world, &world->kinds[job->kind], &emitted);
    const kw_volley *old = kwi_volley_values(bullet->swarm, bullet->volley);
    kw_volley *values = &to.values;
    if (job->desc.keep_look) {
        values->age = kwi_volley_age(bullet->swarm, bullet->volley);
        values->lifetime =
            values->lifetime > 0 ? kwi_lifetime_from(values->age, values->lifetime) : 0;
        values->frame = old->frame;
        values->tint = old->tint;
        values->scale = old->scale;
        values->spin = old->spin;
        values->effects = old->effects;
    }
    if (job->desc.keep_steering) {
        values->steering = old->steering;
        values->time_scale = old->time_scale;
    }
    return to;
}

static void finish_volley(const kw_world *world, conversion *job) {
    if (job->to.volley && kw_id_is_null(job->first_volley.first)) {
        job->first_volley = kwi_destination_id(&job->to);
    }
    if (job->desc.emit) {
        kwi_destination_finish(world, &job->to, kwi_first_moment(world, job->desc.emit));
    }
}

// Bullets that keep nothing of their volleys all go into one. Otherwise each volley gives one.
static bool needs_new_volley(const conversion *job, const kwi_volley *source) {
    return !job->to.kind ||
           (source != job->source && (job->desc.keep_look || job->desc.keep_steering));
}

static void emit_bullets(kw_world *world, conversion *job, const kwi_bullet *bullet) {
    if (needs_new_volley(job, bullet->volley)) {
        finish_volley(world, job);
        job->to = destination_of(world, job, bullet);
        job->source = bullet->volley;
    }
    kwi_swarm *swarm = job->to.kind->swarm;
    const uint32_t first = swarm->rows;
    kwi_bullet_emit(world, bullet->swarm, bullet->row, emit_of(job, bullet->swarm, bullet->row),
                    job->desc.relative && job->desc.emit, &job->to);
    if (job->desc.keep_graze) {
        const uint32_t marks = kwi_bullet_marks(world, bullet->swarm, bullet->row, job->kind);
        for (uint32_t row = first; row < swarm->rows; row++) {
            swarm->columns.tags[row] |= marks;
        }
    }
}

// An effect is emitted between the conversion's own bullets, so it cannot be of the same kind.
static bool leaves_effect(const kw_world *world, const conversion *job, const kwi_swarm *from) {
    return !job->desc.keep_look && world->kinds[from->kind].desc.cancel_effect.kind != job->kind;
}

static void convert_run(kw_world *world, conversion *job, kwi_bullet bullet, uint32_t length) {
    const uint32_t first = bullet.row;
    for (; bullet.row < first + length; bullet.row++) {
        while (kwi_volley_end(bullet.volley) <= bullet.row) {
            bullet.volley++;
        }
        if (world->kinds[job->kind].swarm) {
            emit_bullets(world, job, &bullet);
        } else {
            spawn_task(world, job, &bullet);
        }
    }
    if (leaves_effect(world, job, bullet.swarm)) {
        kwi_bullets_cancel(world, bullet.swarm, first, first + length, &job->effects);
    } else {
        kwi_swarm_kill_rows(bullet.swarm, first, first + length);
    }
    job->count += (int32_t)length;
}

static void convert(kw_world *world, kw_selection *selection, conversion *job) {
    const kwi_kind *target = kwi_kind_at(world, job->kind);
    kwi_bullet first;
    for (uint32_t length; (length = kwi_next_run(world, selection, KWI_RUN_LONGEST, &first));) {
        if (first.swarm != target->swarm && kwi_may_come_from(world, first.swarm, job->kind)) {
            convert_run(world, job, first, length);
        }
    }
    finish_volley(world, job);
}

int32_t kw_convert(kw_world *world, kw_selection selection, int32_t kind,
                   const kw_emit_desc *desc) {
    conversion job = {.desc.emit = desc, .kind = kind};
    convert(world, &selection, &job);
    return job.count;
}

kw_volley_id kw_convert_with(kw_world *world, kw_selection selection, int32_t kind,
                             const kw_convert_desc *desc) {
    conversion job = {.desc = *desc, .kind = kind};
    convert(world, &selection, &job);
    return job.first_volley;
}
