// The frames of named scripts in a snapshot: those of play, and then those of decoration.
#include "world/script/script.h"
#include "world/snapshot/parser.h"
#include "world/snapshot/serializer.h"

// No run gets halfway through its serials.
#define MOST_SERIAL (UINT64_C(1) << 62)

typedef struct stored_frame {
    uint64_t serial;
    kw_id task;
    uint32_t caller; // its place in the list, plus 1; 0 for the task's own script
    bool is_fork;
    uint32_t key; // of a fork's definition
    int32_t wait;
    uint16_t resume;
    uint16_t size;
} stored_frame;

// A script's name is not play, so the hash leaves its key out.
static const kwi_stored_member frame_members[] = {
    KWI_BYTES_MEMBER(stored_frame, "id", serial),
    KWI_BYTES_MEMBER(stored_frame, "task", task),
    KWI_BYTES_MEMBER(stored_frame, "caller", caller),
    KWI_BITS_MEMBER(stored_frame, "whether it was forked", is_fork, 1),
    KWI_APPEARANCE_MEMBER(stored_frame, "name", key, KWI_MEMBER_BYTES, 0),
    KWI_BYTES_MEMBER(stored_frame, "wait", wait),
    KWI_BYTES_MEMBER(stored_frame, "resume", resume),
    KWI_BYTES_MEMBER(stored_frame, "size", size),
};

static void put_frame(kwi_serializer *to, const kwi_frame *frame) {
    const stored_frame stored = {.serial = frame->serial,
                                 .task = frame->task,
                                 .caller = frame->caller ? frame->caller->place + 1 : 0,
                                 .is_fork = frame->fork != NULL,
                                 .key = frame->fork ? frame->fork->key : 0,
                                 .wait = frame->variables.wait,
                                 .resume = frame->variables.resume,
                                 .size = frame->size};
    const kwi_record *record = kwi_record_at(to->world->tasks, kwi_task_slot(frame->task));
    to->place = (kwi_state_place){.owner = "a script of task",
                                  .kind = kwi_kind_of(to->world, record)->desc.name,
                                  .serial = kwi_task_serial(frame->task)};
    kwi_serialize_mark(to, KWI_LIST_ENTRY);
    kwi_serialize_members(to, KWI_MEMBERS(frame_members), &stored);
    kwi_serialize_state(to, "its variables", frame->variables.members, frame->size);
}

void kwi_serialize_scripts(kwi_serializer *to) {
    const bool has_decoration = to->mode != KWI_SERIALIZE_HASH && !to->without_decoration;
    const int32_t ranges = has_decoration ? KWI_RANGE_COUNT : 1;
    for (int32_t range = 0; kwi_tasks_run_named_scripts(to->world) && range < ranges; range++) {
        const kwi_frame_pool *pool = &to->world->scripts->pools[range];
        for (uint32_t i = 0; i < pool->count; i++) {
            put_frame(to, pool->order[i]);
        }
        to->place = (kwi_state_place){.owner = "the scripts"};
        kwi_serialize_mark(to, KWI_LIST_END);
        kwi_serialize_bytes(to, "how many were started", &pool->serial, sizeof pool->serial);
    }
}

typedef struct frame_list {
    int32_t range;
    uint32_t count;
    uint64_t last_serial;
} frame_list;

static bool check_frame(kwi_snapshot_parser *in, const frame_list *list, const stored_frame *read) {
    kwi_scripts *scripts = in->world->scripts;
    if (list->count == (uint32_t)in->world->desc.script_capacity) {
        return kwi_parser_refuse(in, "it has more scripts than `script_capacity`");
    }
    if (read->serial <= list->last_serial || read->caller > list->count || read->wait <= 0 ||
        read->resume >= KW_SCRIPT_DONE_ || read->size > KW_MAX_SCRIPT_SIZE ||
        read->is_fork != (read->key != 0)) {
        return kwi_parser_refuse(in, "a script is out of order, or out of range");
    }
    const kwi_checked_frame caller =
        read->caller != 0 ? scripts->checked[read->caller - 1] : (kwi_checked_frame){read->task, 0};
    if (!kwi_parser_has_task(in, read->task) || !kw_id_equals(caller.task, read->task) ||
        kwi_range_of_task(in->world, read->task) != list->range ||
        caller.depth == KW_MAX_SCRIPT_DEPTH) {
        return kwi_parser_refuse(in, "a script's task or caller is wrong");
    }
    const kwi_script_definition *fork = kwi_script_of_key(scripts, read->key);
    if (read->is_fork && (!fork || fork->script.size != read->size)) {
        return kw_error_set(in->reader.error, KW_ERROR_MISMATCH,
                            "a forked script has been renamed, removed or given other members");
    }
    scripts->checked[list->count] = (kwi_checked_frame){read->task, caller.depth + 1};
    return true;
}

static kwi_frame *load_frame(kw_world *world, const frame_list *list, const stored_frame *read) {
    kwi_frame_pool *pool = &world->scripts->pools[list->range];
    kwi_frame *caller = read->caller != 0 ? pool->order[read->caller - 1] : NULL;
    kwi_frame *frame = kwi_frame_add(pool, read->serial, read->task, caller);
    frame->size = read->size;
    frame->variables.wait = read->wait;
    frame->variables.resume = read->resume;
    frame->variables.script_.is_restored = world->scripts->has_foreign;
    if (read->is_fork) {
        frame->fork = kwi_script_of_key(world->scripts, read->key);
        frame->last_step = world->scripts->steps;
    } else {
        kwi_frame_link_to_caller(world, frame);
    }
    return frame;
}

static bool read_frame(kwi_snapshot_parser *in, void *context) {
    frame_list *list = context;
    stored_frame read = {0};
    if (!kwi_parse_members(in, KWI_MEMBERS(frame_members), &read) ||
        (!in->apply && !check_frame(in, list, &read))) {
        return false;
    }
    const uint8_t *members = kwi_reader_take(&in->reader, read.size);
    if (members && in->apply) {
        in->world->scripts->has_foreign |= in->foreign;
        memcpy(load_frame(in->world, list, &read)->variables.members, members, read.size);
    }
    list->count++;
    list->last_serial = read.serial;
    return members != NULL;
}

static bool read_pool(kwi_snapshot_parser *in, int32_t range) {
    frame_list list = {.range = range};
    uint64_t serial = 0;
    if (!kwi_parse_list(in, read_frame, &list) ||
        !kwi_reader_copy(&in->reader, &serial, sizeof serial)) {
        return false;
    }
    if (serial < list.last_serial || kwi_parser_lacks_room(in, serial, MOST_SERIAL)) {
        return kwi_parser_refuse(in, "the count of started scripts is out of range");
    }
    if (in->apply) {
        in->world->scripts->pools[range].serial = serial;
    }
    return true;
}

bool kwi_parse_scripts(kwi_snapshot_parser *in) {
    return !kwi_tasks_run_named_scripts(in->world) ||
           (read_pool(in, KWI_PLAY) &&
            (in->use == KWI_SNAPSHOT_OF_PLAY || read_pool(in, KWI_LOOKS)));
}
