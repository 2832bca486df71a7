// Reading a snapshot's body. It is read twice: to check every count, index and id, and then to
// load.
#include "world/snapshot/members.h"
#include "world/snapshot/reader.h"
#include "world/snapshot/snapshot.h"

// No run gets halfway through its serials, so one that starts below that cannot overflow them.
#define MOST_TASK_SERIAL ((UINT64_C(1) << (KWI_TASK_SERIAL_BITS - 1)) - 1)
#define MOST_BULLET_SERIAL ((UINT64_C(1) << (KWI_BULLET_SERIAL_BITS - 1)) - 1)

typedef struct parser {
    kwi_reader reader;
    kw_world *world;
    bool apply;
    bool needs_probe;
    uint32_t task_count;
    uint16_t level;                          // of the last task
    uint64_t level_serials[KWI_RANGE_COUNT]; // the last serials on that level
    uint64_t highest_serials[KWI_RANGE_COUNT];
} parser;

static bool refuse(const parser *in, const char *cause) {
    return kwi_reader_refuse(&in->reader, cause);
}

// A counter must arrive with room to grow. It may then pass that mark, so the world's own
// snapshots, which are loaded unchecked, are not held to it.
static bool lacks_room(const parser *in, uint64_t counter, uint64_t most) {
    return !in->apply && counter > most;
}

// Copies the next bytes to `target` when loading.
static bool read_block(parser *in, void *target, size_t size) {
    const uint8_t *bytes = kwi_reader_take(&in->reader, size);
    if (bytes && in->apply) {
        memcpy(target, bytes, size);
    }
    return bytes != NULL;
}

KWI_INLINE bool read_members(parser *in, const kwi_member *members, size_t count, void *owner) {
    KWI_UNROLL
    for (size_t index = 0; index < count; index++) {
        const kwi_member *member = &members[index];
        const uint8_t *bytes = kwi_reader_take(&in->reader, member->size);
        if (!bytes) {
            return false;
        }
        for (size_t i = 0; member->type == KWI_MEMBER_BITS && i < member->size; i++) {
            if (bytes[i] & ~(i == 0 ? member->mask : 0)) {
                return kw_error_set(in->reader.error, KW_ERROR_DAMAGED, "'%s' is out of range",
                                    member->name);
            }
        }
        memcpy((uint8_t *)owner + member->offset, bytes, member->size);
    }
    return true;
}

// Calls `read_entry` for each entry of a list.
static bool read_list(parser *in, bool (*read_entry)(parser *in, void *context), void *context) {
    for (;;) {
        uint8_t mark = KWI_LIST_END;
        if (!kwi_reader_copy(&in->reader, &mark, sizeof mark)) {
            return false;
        }
        if (mark != KWI_LIST_ENTRY) {
            return mark == KWI_LIST_END || refuse(in, "a list has a bad mark");
        }
        if (!read_entry(in, context)) {
            return false;
        }
    }
}

// Tasks

// The task that this snapshot has put in `slot` so far, or NULL. An entry of `checked_places` may
// be left over from another snapshot, so it counts only if the list agrees with it.
static const kwi_checked_task *checked_at(const parser *in, uint32_t slot) {
    const kwi_task_pool *tasks = in->world->tasks;
    if (slot >= tasks->capacity || tasks->checked_places[slot] >= in->task_count) {
        return NULL;
    }
    const kwi_checked_task *checked = &tasks->checked[tasks->checked_places[slot]];
    return kwi_task_slot(checked->id) == slot ? checked : NULL;
}

static const kwi_checked_task *checked_task(const parser *in, kw_id id) {
    const kwi_checked_task *checked = checked_at(in, kwi_task_slot(id));
    return checked && kw_id_equals(checked->id, id) ? checked : NULL;
}

// Raises `*level` to the parent's.
static bool check_parent(const parser *in, const kwi_record *record, bool looks, uint16_t *level) {
    const kw_id id = record->task.parent;
    if (kw_id_is_null(id)) {
        return !(record->flags & KWI_TASK_ATTACHED) || refuse(in, "an attached task has no parent");
    }
    const kwi_checked_task *parent = checked_task(in, id);
    if (!parent) {
        return refuse(in, "a task's parent does not come before it");
    }
    if (!looks && kwi_task_slot(id) >= in->world->tasks->ranges[KWI_LOOKS].begin) {
        return refuse(in, "a task of play is the child of decoration");
    }
    *level = parent->level > *level ? parent->level : *level;
    return true;
}

static bool check_place(parser *in, const kwi_record *record, const kwi_kind *kind) {
    kwi_task_pool *tasks = in->world->tasks;
    const int32_t range = kind->desc.looks ? KWI_LOOKS : KWI_PLAY;
    const uint32_t slot = kwi_task_slot(record->task.id);
    const uint64_t serial = kwi_task_serial(record->task.id);
    uint16_t level = kind->level;
    if (slot < tasks->ranges[range].begin || slot >= tasks->ranges[range].end ||
        checked_at(in, slot)) {
        return refuse(in, "a task's slot is out of range, or taken");
    }
    if (!check_parent(in, record, kind->desc.looks, &level)) {
        return false;
    }
    if (level > in->level) {
        in->level = level;
        memset(in->level_serials, 0, sizeof in->level_serials);
    }
    if (level < in->level || serial <= in->level_serials[range]) {
        return refuse(in, "the tasks are out of order");
    }
    in->level_serials[range] = serial;
    if (serial > in->highest_serials[range]) {
        in->highest_serials[range] = serial;
    }
    tasks->checked_places[slot] = in->task_count;
    tasks->checked[in->task_count++] = (kwi_checked_task){record->task.id, level};
    return true;
}

static bool check_script(parser *in, const kw_task *task, const kwi_kind *kind) {
    const kw_kind_desc *desc = &kind->desc;
    const bool may_have_script = desc->update || desc->hit || desc->late;
    if (task->resume > KW_SCRIPT_DONE_ || (task->resume != 0 && !may_have_script)) {
        return refuse(in, "a task has a resume point that its kind does not");
    }
    const bool is_wait = task->resume != 0 && task->resume != KW_SCRIPT_DONE_;
    in->needs_probe |= is_wait && desc->update && !kwi_bitset_has(kind->known_points, task->resume);
    return true;
}

static bool read_shape(parser *in, uint32_t slot) {
    uint8_t size = 0;
    if (!kwi_reader_copy(&in->reader, &size, sizeof size)) {
        return false;
    }
    const uint8_t *bytes = kwi_reader_take(&in->reader, size);
    kw_shape shape;
    if (!bytes || !kwi_shape_decode(bytes, size, &shape)) {
        return refuse(in, "a task's shape is not valid");
    }
    if (in->apply) {
        in->world->tasks->own_shapes[slot] = shape;
    }
    return true;
}

static bool read_task(parser *in, void *context) {
    (void)context;
    kw_world *world = in->world;
    kwi_record read = {.flags = 0};
    if (!read_members(in, KWI_MEMBERS(kwi_task_members), &read)) {
        return false;
    }
    const kw_kind_desc *desc = kw_kind_get(world, read.task.kind);
    if (!desc || desc->swarm) {
        return refuse(in, "a task is of no kind of task");
    }
    const kwi_kind *kind = kwi_kind_of(world, &read);
    if (!check_place(in, &read, kind) || !check_script(in, &read.task, kind)) {
        return false;
    }
    const uint32_t slot = kwi_task_slot(read.task.id);
    kwi_record *record = kwi_record_at(world->tasks, slot);
    if (in->apply) {
        *record = read;
        record->flags |= read.task.resume != 0 ? KWI_TASK_RESTORED : 0;
        kwi_tasks_enter(world, record);
    }
    uint8_t *state = (uint8_t *)(record + 1);
    return (!(read.flags & KWI_TASK_OWN_SHAPE) || read_shape(in, slot)) &&
           read_block(in, state, desc->state_size) &&
           read_block(in, state + kind->trail_offset, (size_t)desc->trail * sizeof(kw_vec2));
}

static bool read_tasks(parser *in) {
    kwi_task_pool *tasks = in->world->tasks;
    uint64_t serials[KWI_RANGE_COUNT];
    if (!read_list(in, read_task, NULL) || !kwi_reader_copy(&in->reader, serials, sizeof serials)) {
        return false;
    }
    for (int32_t range = 0; range < KWI_RANGE_COUNT; range++) {
        if (serials[range] < in->highest_serials[range] ||
            lacks_room(in, serials[range], MOST_TASK_SERIAL)) {
            return refuse(in, "the count of spawned tasks is out of range");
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

// Swarms

typedef struct swarm_progress {
    const kwi_kind *kind;
    uint32_t volleys;
    uint32_t rows;
    uint64_t next_serial;
    const uint8_t *tags; // once they are known; the volleys are then read a second time
} swarm_progress;

static bool tags_ascend(const uint8_t *tags, uint32_t count, uint32_t emitted) {
    uint32_t disorder = 0;
    for (uint32_t i = 1; i < count; i++) {
        const uint8_t *tag = tags + i * sizeof(uint32_t);
        disorder |= (kwi_load_u32(tag) & KWI_TAG_INDEX) <=
                    (kwi_load_u32(tag - sizeof(uint32_t)) & KWI_TAG_INDEX);
    }
    const uint32_t last = kwi_load_u32(tags + (count - 1) * sizeof(uint32_t)) & KWI_TAG_INDEX;
    return disorder == 0 && last < emitted;
}

static bool read_volley(parser *in, void *context) {
    swarm_progress *progress = context;
    const kw_kind_desc *desc = &progress->kind->desc;
    kwi_swarm *swarm = progress->kind->swarm;
    kwi_volley read = {.volley.kind = swarm->kind};
    uint32_t alive = 0;
    if (!read_members(in, KWI_MEMBERS(kwi_volley_members), &read) ||
        !kwi_reader_copy(&in->reader, &alive, sizeof alive)) {
        return false;
    }
    const uint64_t serial = kwi_bullet_serial(read.volley.id.first);
    if (!kw_id_equals(read.volley.id.first, kwi_bullet_id(swarm->kind, serial)) ||
        serial < progress->next_serial) {
        return refuse(in, "a volley's id is of another kind, or out of order");
    }
    if (alive == 0 || alive > read.emitted || read.emitted > (uint32_t)desc->capacity ||
        alive > (uint32_t)desc->capacity - progress->rows ||
        progress->volleys == (uint32_t)desc->volley_capacity) {
        return refuse(in, "a count of bullets or volleys is out of range");
    }
    if (progress->tags &&
        !tags_ascend(progress->tags + progress->rows * sizeof(uint32_t), alive, read.emitted)) {
        return refuse(in, "the bullets of a volley are out of order");
    }
    read.begin = progress->rows;
    read.end = progress->rows + alive;
    if (in->apply) {
        swarm->volleys[progress->volleys] = read;
    }
    progress->volleys++;
    progress->rows += alive;
    progress->next_serial = serial + read.emitted;
    return true;
}

static bool read_swarm(parser *in, const kwi_kind *kind) {
    kwi_swarm *swarm = kind->swarm;
    parser again = *in;
    swarm_progress progress = {.kind = kind};
    uint64_t serial = 0;
    if (!read_list(in, read_volley, &progress) ||
        !kwi_reader_copy(&in->reader, &serial, sizeof serial)) {
        return false;
    }
    if (serial < progress.next_serial || lacks_room(in, serial, MOST_BULLET_SERIAL)) {
        return refuse(in, "the count of emitted bullets is out of range");
    }
    const size_t column_size = progress.rows * sizeof(uint32_t);
    for (int32_t column = 0; column < KWI_COLUMN_COUNT; column++) {
        if (!read_block(in, kwi_swarm_column(swarm, column), column_size)) {
            return false;
        }
    }
    if (!in->apply) {
        swarm_progress with_tags = {.kind = kind, .tags = in->reader.next - column_size};
        return read_list(&again, read_volley, &with_tags);
    }
    kwi_swarm_adopt(swarm, progress.rows, progress.volleys, serial);
    return true;
}

// The rest

static bool read_terrain(parser *in, kwi_terrain *terrain) {
    const uint8_t *bytes = kwi_reader_take(&in->reader, terrain->size);
    // An unchanged grid keeps its revision, so that rollback does not redraw it on every frame.
    if (bytes && in->apply && memcmp(bytes, kwi_terrain_bytes(terrain), terrain->size) != 0) {
        kwi_terrain_load(terrain, bytes);
    }
    return bytes != NULL;
}

static bool read_kinds(parser *in) {
    for (int32_t i = 0; i < in->world->kind_count; i++) {
        kwi_kind *kind = &in->world->kinds[i];
        if ((kind->swarm && !read_swarm(in, kind)) ||
            (kind->desc.terrain && !read_terrain(in, &kind->terrain))) {
            return kw_error_prefix(in->reader.error, "kind '%s'", kind->desc.name);
        }
    }
    return true;
}

typedef struct field_progress {
    int32_t count;
    uint32_t last_serial;
} field_progress;

static bool read_field(parser *in, void *context) {
    field_progress *progress = context;
    kwi_field read = {.ended = false};
    if (!read_members(in, KWI_MEMBERS(kwi_field_members), &read)) {
        return false;
    }
    if (progress->count == in->world->desc.field_capacity || read.serial <= progress->last_serial) {
        return refuse(in, "the fields are too many, or out of order");
    }
    if (!kw_id_is_null(read.field.follow) && !checked_task(in, read.field.follow)) {
        return refuse(in, "a field follows a task that does not exist");
    }
    if (in->apply) {
        in->world->fields[in->world->field_count++] = read;
    }
    progress->count++;
    progress->last_serial = read.serial;
    return true;
}

static bool read_touches(parser *in) {
    kwi_contact_cache *touches = in->world->contact_cache;
    uint32_t count = 0;
    if (!kwi_reader_copy(&in->reader, &count, sizeof count)) {
        return false;
    }
    if (count > (uint32_t)in->world->desc.touch_capacity) {
        return refuse(in, "it holds too many contacts");
    }
    if (in->apply) {
        touches->count = count;
    }
    return read_block(in, touches->current, count * sizeof(kwi_cached_contact));
}

static bool read_core(parser *in, uint32_t last_field_serial) {
    kwi_core core = {.frame = 0};
    if (!read_members(in, KWI_MEMBERS(kwi_core_members), &core)) {
        return false;
    }
    if (lacks_room(in, core.frame, INT32_MAX) || lacks_room(in, core.field_serial, INT32_MAX) ||
        core.field_serial < last_field_serial || core.music[KW_CUE_NAME_SIZE - 1] != '\0') {
        return refuse(in, "its frame, count of fields or music is out of range");
    }
    for (int32_t i = 0; i < KW_MAX_CLOCKS; i++) {
        if (core.clocks[i].pause < KW_FOREVER) {
            return refuse(in, "a clock's pause is out of range");
        }
    }
    if (in->apply) {
        in->world->core = core;
    }
    return true;
}

bool kwi_snapshot_parse(kw_world *world, const uint8_t *body, size_t size, bool apply,
                        bool *needs_probe, kw_error *error) {
    parser in = {.reader = {body, size, error}, .world = world, .apply = apply};
    uint32_t version = 0;
    uint64_t fingerprint = 0;
    field_progress fields = {0};
    const bool ok = kwi_reader_copy(&in.reader, &version, sizeof version) &&
                    kwi_reader_copy(&in.reader, &fingerprint, sizeof fingerprint) &&
                    kwi_world_check_origin(world, version, fingerprint, error) && read_tasks(&in) &&
                    read_kinds(&in) && read_list(&in, read_field, &fields) &&
                    read_block(&in, world->globals, world->desc.globals_size) &&
                    read_block(&in, world->start_data, world->desc.start_size) &&
                    read_touches(&in) && read_core(&in, fields.last_serial) &&
                    read_block(&in, &world->looks_random, sizeof world->looks_random);
    if (needs_probe) {
        *needs_probe = in.needs_probe;
    }
    return ok && (in.reader.left == 0 || refuse(&in, "it holds more than its counts say"));
}
