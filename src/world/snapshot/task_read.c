// Checking and loading a snapshot's tasks.
#include "world/snapshot/effects.h"
#include "world/snapshot/parser.h"
#include "world/snapshot/task_members.h"
#include "world/task/script.h"

// No run gets halfway through its serials, so one that starts below that cannot overflow them.
#define MOST_TASK_SERIAL ((UINT64_C(1) << (KWI_TASK_SERIAL_BITS - 1)) - 1)

// The task that this snapshot has put in `slot` so far, or NULL. An entry of `checked_places` may
// be left over from another snapshot, so it counts only if the list agrees with it.
static const kwi_checked_task *checked_at(const kwi_snapshot_parser *in, uint32_t slot) {
    const kwi_task_pool *tasks = in->world->tasks;
    if (slot >= tasks->capacity || tasks->checked_places[slot] >= in->task_count) {
        return NULL;
    }
    const kwi_checked_task *checked = &tasks->checked[tasks->checked_places[slot]];
    return kwi_task_slot(checked->id) == slot ? checked : NULL;
}

static const kwi_checked_task *checked_task(const kwi_snapshot_parser *in, kw_id id) {
    const kwi_checked_task *checked = checked_at(in, kwi_task_slot(id));
    return checked && kw_id_equals(checked->id, id) ? checked : NULL;
}

bool kwi_parser_has_task(const kwi_snapshot_parser *in, kw_id id) {
    return checked_task(in, id) != NULL;
}

// Raises `*level` to the parent's.
static bool check_parent(const kwi_snapshot_parser *in, const kwi_record *record, bool looks,
                         uint16_t *level) {
    const kw_id id = record->task.parent;
    if (kw_id_is_null(id)) {
        return !(record->flags & KWI_TASK_ATTACHED) ||
               kwi_parser_refuse(in, "an attached task has no parent");
    }
    const kwi_checked_task *parent = checked_task(in, id);
    if (!parent) {
        return kwi_parser_refuse(in, "a task's parent does not come before it");
    }
    if (!looks && kwi_task_slot(id) >= in->world->tasks->ranges[KWI_LOOKS].begin) {
        return kwi_parser_refuse(in, "a task of play is the child of decoration");
    }
    *level = parent->level > *level ? parent->level : *level;
    return true;
}

static bool check_place(kwi_snapshot_parser *in, const kwi_record *record, const kwi_kind *kind) {
    kwi_task_pool *tasks = in->world->tasks;
    const int32_t range = kind->desc.looks ? KWI_LOOKS : KWI_PLAY;
    const uint32_t slot = kwi_task_slot(record->task.id);
    const uint64_t serial = kwi_task_serial(record->task.id);
    uint16_t level = kind->level;
    if (slot < tasks->ranges[range].begin || slot >= tasks->ranges[range].end ||
        checked_at(in, slot)) {
        return kwi_parser_refuse(in, "a task's slot is out of range, or taken");
    }
    if (!check_parent(in, record, kind->desc.looks, &level)) {
        return false;
    }
    if (level > in->level) {
        in->level = level;
        memset(in->level_serials, 0, sizeof in->level_serials);
    }
    if (level < in->level || serial <= in->level_serials[range]) {
        return kwi_parser_refuse(in, "the tasks are out of order");
    }
    in->level_serials[range] = serial;
    if (serial > in->highest_serials[range]) {
        in->highest_serials[range] = serial;
    }
    tasks->checked_places[slot] = in->task_count;
    tasks->checked[in->task_count++] = (kwi_checked_task){record->task.id, level};
    return true;
}

static bool check_script(kwi_snapshot_parser *in, const kw_task *task, const kwi_kind *kind) {
    const kw_kind_desc *desc = &kind->desc;
    const bool may_have_script = desc->update || desc->hit || desc->late;
    if (task->resume > KW_SCRIPT_DONE_ || (task->resume != 0 && !may_have_script)) {
        return kwi_parser_refuse(in, "a task has a resume point that its kind does not");
    }
    return true;
}

static bool read_shape(kwi_snapshot_parser *in, const kw_task *task) {
    uint8_t size = 0;
    if (!kwi_reader_copy(&in->reader, &size, sizeof size)) {
        return false;
    }
    const uint8_t *bytes = kwi_reader_take(&in->reader, size);
    const kwi_level_spawn *spawn = size == 0 && in->world->levels
                                       ? kwi_level_spawn_under(in->world, &in->map_level, task)
                                       : NULL;
    kw_shape shape;
    if (spawn) {
        shape = spawn->shape;
    } else if (!bytes || !kwi_shape_decode(bytes, size, &shape)) {
        return kwi_parser_refuse(in, "a task's shape is not valid");
    }
    if (in->apply) {
        in->world->tasks->own_shapes[kwi_task_slot(task->id)] = shape;
    }
    return true;
}

static bool read_task(kwi_snapshot_parser *in, void *context) {
    (void)context;
    kw_world *world = in->world;
    kwi_record read = {.flags = 0};
    kwi_task_effects effects;
    if (!kwi_parse_members(in, KWI_MEMBERS(kwi_task_members), &read) ||
        !kwi_parse_effects(in, &effects)) {
        return false;
    }
    const kw_kind_desc *desc = kw_kind_get(world, read.task.kind);
    if (!desc || desc->swarm) {
        return kwi_parser_refuse(in, "a task is of no kind of task");
    }
    const kwi_kind *kind = kwi_kind_of(world, &read);
    if (!check_place(in, &read, kind) || !check_script(in, &read.task, kind)) {
        return false;
    }
    const uint32_t slot = kwi_task_slot(read.task.id);
    kwi_record *record = kwi_record_at(world->tasks, slot);
    if (in->apply && kwi_effects_exist(&effects)) {
        world->tasks->effects[slot] = effects;
        read.flags |= KWI_TASK_HAS_EFFECTS;
    }
    if (in->apply) {
        *record = read;
        kwi_script_restored(world, record, in->foreign);
        kwi_tasks_enter(world, record);
    }
    uint8_t *state = (uint8_t *)(record + 1);
    return (!(read.flags & KWI_TASK_OWN_SHAPE) || read_shape(in, &read.task)) &&
           kwi_parse_block(in, state, desc->state_size) &&
           (!desc->clips ||
            kwi_parse_block(in, state + kind->playhead_offset, KWI_PLAYHEAD_SIZE)) &&
           (!kwi_kind_walks(kind) ||
            kwi_parse_block(in, state + kind->walker_offset, sizeof(kwi_walker_state))) &&
           kwi_parse_block(in, state + kind->trail_offset, (size_t)desc->trail * sizeof(kw_vec2));
}

bool kwi_parse_tasks(kwi_snapshot_parser *in) {
    kwi_task_pool *tasks = in->world->tasks;
    uint64_t serials[KWI_RANGE_COUNT];
    if (!kwi_parse_list(in, read_task, NULL) ||
        !kwi_reader_copy(&in->reader, serials, sizeof serials)) {
        return false;
    }
    for (int32_t range = 0; range < KWI_RANGE_COUNT; range++) {
        if (serials[range] < in->highest_serials[range] ||
            kwi_parser_lacks_room(in, serials[range], MOST_TASK_SERIAL)) {
            return kwi_parser_refuse(in, "the count of spawned tasks is out of range");
        }
        if (in->apply) {
            tasks->ranges[range].serial = serials[range];
        }
    }
    if (in->apply) {
        kwi_tasks_admit_born(tasks);
    }
    return true;
}
