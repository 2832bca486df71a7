#include "world/motion/motion.h"

static const float DEFAULT_MAX_PULL = 1000;

kw_field_id kw_field_add(kw_world *world, const kw_field *field) {
    if (world->field_count == world->desc.field_capacity) {
        world->stats.fields_refused++;
        return (kw_field_id){0};
    }
    const uint32_t serial = ++world->core.field_serial;
    world->fields[world->field_count++] = (kwi_field){.field = *field, .serial = serial};
    return (kw_field_id){serial};
}

static bool has_ended(const kw_world *world, const kwi_field *entry) {
    const kw_id followed = entry->field.follow;
    return entry->ended || (!kw_id_is_null(followed) && !kwi_tasks_find(world->tasks, followed));
}

static kwi_field *find_field(const kw_world *world, kw_field_id id) {
    for (int32_t i = 0; i < world->field_count; i++) {
        if (world->fields[i].serial == id.serial && !has_ended(world, &world->fields[i])) {
            return &world->fields[i];
        }
    }
    return NULL;
}

kw_field *kw_field_get(kw_world *world, kw_field_id id) {
    kwi_field *entry = find_field(world, id);
    return entry ? &entry->field : NULL;
}

void kw_field_remove(kw_world *world, kw_field_id id) {
    kwi_field *entry = find_field(world, id);
    if (entry) {
        entry->ended = true;
    }
}

void kwi_fields_settle(kw_world *world) {
    int32_t kept = 0;
    for (int32_t i = 0; i < world->field_count; i++) {
        if (!has_ended(world, &world->fields[i])) {
            world->fields[kept++] = world->fields[i];
        }
    }
    world->field_count = kept;
}

static kwi_pull work_out(const kw_field *field, const kwi_record *followed) {
    const bool unweighted = field->weights.x == 0 && field->weights.y == 0;
    const bool has_area = field->area.w > 0 && field->area.h > 0;
    return (kwi_pull){
        .centre = followed ? kw_vec_add(followed->task.pos, field->pos) : field->pos,
        .weights = unweighted ? kw_vec(1, 1) : field->weights,
        .area = has_area ? kwi_box_of_rect(field->area) : kwi_box_everywhere(),
        .strength = field->strength,
        .max_pull = field->max_pull > 0 ? field->max_pull : DEFAULT_MAX_PULL,
        .range_squared = field->range > 0 ? field->range * field->range : FLT_MAX,
        .linear = (field->falloff & KW_FALLOFF_LINEAR) != 0, // the bit that a snapshot keeps
        .accelerates = field->accelerates,
    };
}

static void pull_tasks(kw_world *world, const kwi_pull *pull, uint32_t groups,
                       const kwi_record *followed) {
    const kwi_task_pool *tasks = world->tasks;
    for (uint32_t i = 0; i < tasks->order_count; i++) {
        kwi_record *record = kwi_record_at(tasks, tasks->order[i]);
        const bool held = (record->flags & (KWI_TASK_DEAD | KWI_TASK_ATTACHED)) != 0;
        if ((record->task.group & groups) != 0 && !held && record != followed &&
            !kwi_kind_is_paused(world, kwi_kind_of(world, record))) {
            kwi_pull_one(pull, &record->task.pos, &record->task.vel);
        }
    }
}

static void pull_swarms(kw_world *world, const kwi_pull *pull, uint32_t groups) {
    for (int32_t i = 0; i < world->swarm_count; i++) {
        kwi_swarm *swarm = world->swarms[i];
        const kwi_kind *kind = &world->kinds[swarm->kind];
        if ((kind->desc.group & groups) != 0 && !kwi_kind_is_paused(world, kind)) {
            if (!pull->accelerates) {
                kwi_swarm_begin_pull(world, swarm);
            }
            world->kernels->pull(&swarm->columns, 0, swarm->rows, pull);
        }
    }
}

void kwi_fields_pull(kw_world *world) {
    for (int32_t i = 0; i < world->field_count; i++) {
        const kw_field *field = &world->fields[i].field;
        const kwi_record *followed = kwi_tasks_find(world->tasks, field->follow);
        const bool paused = followed && kwi_kind_is_paused(world, kwi_kind_of(world, followed));
        if (field->strength != 0 && !paused && !has_ended(world, &world->fields[i])) {
            const kwi_pull pull = work_out(field, followed);
            pull_tasks(world, &pull, field->groups, followed);
            pull_swarms(world, &pull, field->groups);
        }
    }
}
