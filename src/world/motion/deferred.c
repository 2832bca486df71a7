// Moves the tasks that had to wait for their solids: those that bounce or slide, and whatever is
// attached to them.
#include "world/core/profile.h"
#include "world/core/rules.h"
#include "world/motion/coast.h"
#include "world/motion/rules_1/slide.h"

enum { BATCH_SIZE = 128 };

// A solid can push or carry a task only if it has moved before that task does. So the tasks move in
// passes, and in running order within each.
typedef enum pass {
    PASS_PLATFORMS, // solids that no other deferred task can stop
    PASS_SOLIDS,    // all other solids
    PASS_REST,
    PASS_COUNT,
} pass;

static pass pass_of(const kw_world *world, const kwi_record *record) {
    const kwi_solids *solids = world->solids;
    if (record->flags & KWI_TASK_ATTACHED) {
        return (pass)solids->passes[kwi_task_slot(record->task.parent)];
    }
    if ((record->task.group & world->solid_groups) == 0) {
        return PASS_REST;
    }
    const bool may_be_stopped =
        (kwi_kind_of(world, record)->desc.solids & solids->waiting_groups) != 0;
    return may_be_stopped ? PASS_SOLIDS : PASS_PLATFORMS;
}

// The solids that may be in a task's way.
typedef struct candidates {
    const kw_pair *pairs; // NULL if they are not known
    uint32_t count;
} candidates;

// `near` is NULL among few solids.
KWI_INLINE bool coast(const kw_world *world, const kwi_kind *kind, kwi_record *record,
                      const candidates *near) {
    return near ? near->pairs && kwi_coast_among(world, kind, record, near->pairs, near->count)
                : kwi_coast_among_few(world, kind, record);
}

KWI_INLINE void move_task(kw_world *world, uint32_t slot, const candidates *near) {
    kwi_record *record = kwi_record_at(world->tasks, slot);
    if (kwi_record_is_dead(record)) {
        return;
    }
    kwi_profile_kind(world, record->task.kind);
    kwi_kind *kind = kwi_kind_of(world, record);
    if (record->flags & KWI_TASK_ATTACHED) {
        record->task.pos = kwi_attached_pos(world->tasks, &record->task);
    } else if (!coast(world, kind, record, near)) {
        kwi_sweep_task(world, kind, record);
    }
    kwi_task_finish_move(world, kind, record);
    if ((record->task.group & world->solid_groups) != 0 && !kind->desc.looks) {
        kwi_solid_task *as_solid = &world->solids->tasks[world->solids->places[slot]];
        const bool went_straight =
            !(record->flags & KWI_TASK_ATTACHED) && record->task.blocked == 0;
        record->task.blocked |= as_solid->bounced;
        kwi_solids_follow(world, as_solid, went_straight);
    }
}

// Tasks that ask the index of the solids together, which is far quicker than one by one.
typedef struct batch {
    float x[BATCH_SIZE], y[BATCH_SIZE]; // x is NaN for a task that does not ask
    kw_swarm_query query;
} batch;

// A solid ends a batch, since its move can change the answers.
static void fill_batch(const kw_world *world, const uint32_t *slots, uint32_t count, batch *tasks) {
    const float widest = 96; // pixels; a task that reaches farther would slow all the others
    const kwi_solids *solids = world->solids;
    kw_swarm_query query = {.x = tasks->x, .y = tasks->y};
    bool has_solid = false;
    for (; query.count < count && query.count < BATCH_SIZE && !has_solid; query.count++) {
        const kwi_record *record = kwi_record_at(world->tasks, slots[query.count]);
        const kwi_vec move = kwi_wanted_move(record);
        const float reach = solids->footprints[record->task.kind].reach +
                            (float)kwi_least(kwi_most(fabs(move.x), fabs(move.y)), widest);
        tasks->x[query.count] = reach < widest ? record->settled.x : NAN;
        tasks->y[query.count] = record->settled.y;
        query.radius = kw_max(query.radius, reach < widest ? reach : 0);
        query.groups |= kwi_kind_of(world, record)->desc.solids;
        has_solid = (record->task.group & world->solid_groups) != 0;
    }
    // The last pixel covers the room that coasting needs, and rounding.
    query.radius += solids->drift + solids->longest_carry + 1;
    tasks->query = query;
}

// Moves a batch of the tasks, and returns how many that was.
static uint32_t move_batch(kw_world *world, const uint32_t *slots, uint32_t count) {
    const kwi_solids *solids = world->solids;
    batch tasks;
    fill_batch(world, slots, count, &tasks);
    const kw_pair *pair = solids->pairs;
    const kw_pair *end = pair + kw_broad_query_swarm(solids->index, &tasks.query, solids->pairs,
                                                     (uint32_t)world->desc.task_capacity);
    for (uint32_t i = 0; i < tasks.query.next; i++) {
        candidates near = {isnan(tasks.x[i]) ? NULL : pair, 0};
        for (; pair < end && pair->a == i; pair++) {
            near.count++;
        }
        move_task(world, slots[i], &near);
    }
    return tasks.query.next;
}

static void move_tasks(kw_world *world, const uint32_t *slots, uint32_t count) {
    if (world->solids->count <= KWI_FEW_SOLIDS) {
        for (uint32_t i = 0; i < count; i++) {
            move_task(world, slots[i], NULL);
        }
        return;
    }
    for (uint32_t done = 0; done < count;) {
        done += move_batch(world, slots + done, count - done);
    }
}

static void move_pass(kw_world *world, const uint32_t *slots, uint32_t count, pass now) {
    const uint8_t *passes = world->solids->passes;
    for (uint32_t first = 0; first < count; first++) {
        uint32_t end = first;
        while (end < count && passes[slots[end]] == now) {
            end++;
        }
        if (end > first) {
            move_tasks(world, slots + first, end - first);
            first = end;
        }
    }
}

void kwi_tasks_move_deferred(kw_world *world, uint32_t count) {
    if (!kwi_solids_move_during_step(world)) {
        kwi_rules_1_move_deferred(world, count);
        return;
    }
    const uint32_t *slots = world->tasks->deferred;
    kwi_solids *solids = world->solids;
    kwi_solids_collect(world);
    if (solids->waiting_groups == 0) {
        move_tasks(world, slots, count);
        return;
    }
    for (uint32_t i = 0; i < count; i++) {
        solids->passes[slots[i]] = (uint8_t)pass_of(world, kwi_record_at(world->tasks, slots[i]));
    }
    for (pass now = PASS_PLATFORMS; now < PASS_COUNT; now++) {
        move_pass(world, slots, count, now);
    }
}
