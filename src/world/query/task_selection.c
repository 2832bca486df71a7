// Looping over the tasks of a selection, counting them and clearing them.
#include "world/query/index.h"
#include "world/query/selection.h"

// The entries of `cursor` for tasks. The limit is stored plus 1, so that 0 means "not yet begun".
enum { TASK_PLACE, TASK_LIMIT };

// Groups that hold more than one task in this many are as quick to find among all tasks.
enum { DENSE_SHARE = 8 };

static bool has_no_tasks(const kw_world *world, const kw_selection *selection) {
    if (selection->by == KWI_BY_KIND) {
        const kw_kind_desc *only = kw_kind_get(world, selection->kind);
        return !only || only->swarm;
    }
    const bool by_groups = selection->by == KWI_BY_GROUPS || selection->by == KWI_BY_AREA;
    return by_groups ? selection->groups == 0 : selection->by != KWI_BY_EVERYTHING;
}

// Where to look for the next task of a kind, when a loop has come to `place`.
static uint32_t next_of_kind(const kw_world *world, int32_t kind, uint32_t place) {
    const kwi_places *places = kwi_places_update(world);
    if (place == 0) {
        return places->first_of_kind[kind];
    }
    const bool follows_one =
        world->tasks->kinds[kwi_slot_at_place(world->tasks, place - 1)] == kind;
    return follows_one ? places->next_of_kind[place - 1] : place;
}

// The places that a selection may hold, or NULL if it may hold any.
static const kwi_sparse_set *shortlist_of(const kw_world *world, const kw_selection *selection) {
    if (!kwi_index_is_used(world)) {
        return NULL;
    }
    if (selection->by == KWI_BY_AREA) {
        return kwi_index_shortlist(world, selection->groups,
                                   kwi_query_box(&selection->area, selection->area_pos, 0));
    }
    if (selection->by == KWI_BY_GROUPS && kwi_roster_count(world->roster, selection->groups) <
                                              kwi_place_count(world->tasks) / DENSE_SHARE) {
        return kwi_index_shortlist(world, selection->groups, kwi_box_everywhere());
    }
    return NULL;
}

static bool is_in_area(const kw_world *world, const kw_selection *selection,
                       const kwi_record *record) {
    const kw_task *task = &record->task;
    const kw_kind_desc *desc = &kwi_kind_of(world, record)->desc;
    // Neither a flip nor an angle changes a circle that is centred on its task.
    const bool is_plain_circle = desc->shape.type == KW_SHAPE_CIRCLE && desc->trail == 0 &&
                                 desc->shape.offset.x == 0 && desc->shape.offset.y == 0 &&
                                 !(record->flags & KWI_TASK_OWN_SHAPE);
    return is_plain_circle
               ? kw_shape_overlaps(&desc->shape, task->pos, &selection->area, selection->area_pos)
               : kwi_selection_overlaps(selection, kw_task_shape(world, task), task->pos);
}

static bool holds(const kw_world *world, const kw_selection *selection, const kwi_record *record) {
    return !kwi_record_is_dead(record) &&
           kwi_selection_admits(selection, record->task.kind, record->task.group) &&
           (selection->by != KWI_BY_AREA || is_in_area(world, selection, record));
}

static const kw_task *next_task(const kw_world *world, kw_selection *selection,
                                const kwi_sparse_set *shortlist) {
    const kwi_task_pool *tasks = world->tasks;
    uint32_t *cursor = selection->cursor;
    const uint32_t count = kwi_place_count(tasks);
    const uint32_t end = cursor[TASK_LIMIT] - 1 < count ? cursor[TASK_LIMIT] - 1 : count;
    while (cursor[TASK_PLACE] < end) {
        uint32_t place = cursor[TASK_PLACE];
        if (shortlist) {
            place = kwi_set_next(shortlist, place);
        } else if (selection->by == KWI_BY_KIND) {
            place = next_of_kind(world, selection->kind, place);
        }
        if (place >= end) {
            cursor[TASK_PLACE] = end;
            break;
        }
        cursor[TASK_PLACE] = place + 1;
        const kwi_record *record = kwi_record_at(tasks, kwi_slot_at_place(tasks, place));
        if (holds(world, selection, record)) {
            return &record->task;
        }
    }
    return NULL;
}

// Begins a loop, unless it has begun. False if it has no tasks left.
static bool begin(const kw_world *world, kw_selection *selection) {
    uint32_t *cursor = selection->cursor;
    if (cursor[TASK_LIMIT] == 0) {
        cursor[TASK_LIMIT] =
            (has_no_tasks(world, selection) ? 0 : kwi_place_count(world->tasks)) + 1;
    }
    return cursor[TASK_PLACE] + 1 < cursor[TASK_LIMIT];
}

const kw_task *kw_next_task_const(const kw_world *world, kw_selection *selection) {
    return begin(world, selection) ? next_task(world, selection, shortlist_of(world, selection))
                                   : NULL;
}

kw_task *kw_next_task(kw_world *world, kw_selection *selection) {
    return kwi_task_lend(world, kw_next_task_const(world, selection));
}

static int32_t count_tasks(const kw_world *world, kw_selection *selection) {
    const bool is_whole = selection->cursor[TASK_LIMIT] == 0;
    const uint32_t groups = selection->groups;
    if (!begin(world, selection)) {
        return 0;
    }
    if (is_whole && selection->by == KWI_BY_KIND) {
        return world->kinds[selection->kind].stats.alive;
    }
    if (is_whole && selection->by == KWI_BY_GROUPS && (groups & (groups - 1)) == 0 &&
        kwi_index_is_used(world)) {
        kwi_index_update(world);
        return (int32_t)kwi_roster_count(world->roster, groups);
    }
    const kwi_sparse_set *shortlist = shortlist_of(world, selection);
    int32_t count = 0;
    while (next_task(world, selection, shortlist)) {
        count++;
    }
    return count;
}

int32_t kw_count(const kw_world *world, kw_selection selection) {
    const int32_t tasks = count_tasks(world, &selection);
    return tasks + kwi_count_bullets(world, &selection);
}

void kw_clear(kw_world *world, kw_selection selection) {
    for (const kw_task *task; (task = kw_next_task_const(world, &selection));) {
        kwi_tasks_kill(world, kwi_record_of(task), KW_DEATH_CLEARED);
    }
    kwi_clear_bullets(world, &selection);
}
