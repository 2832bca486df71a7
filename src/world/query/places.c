// Finding tasks in running order: those of one kind, and the shortlists of selections.
#include "world/query/index.h"

static void forget_places(const kw_world *world, kwi_task_index *index) {
    index->places.order_revision = world->tasks->order_revision;
    index->places.count = 0;
    for (int32_t kind = 0; kind < world->kind_count; kind++) {
        index->places.first_of_kind[kind] = KWI_SET_END;
    }
    for (uint32_t i = 0; i < KWI_INDEX_SHORTLISTS; i++) {
        index->shortlists[i].groups = 0;
    }
}

const kwi_places *kwi_places_update(const kw_world *world) {
    const kwi_task_pool *tasks = world->tasks;
    kwi_places *places = &world->task_index->places;
    if (places->order_revision != tasks->order_revision) {
        forget_places(world, world->task_index);
    }
    const uint32_t count = kwi_place_count(tasks);
    for (uint32_t place = places->count; place < count; place++) {
        const uint32_t slot = kwi_slot_at_place(tasks, place);
        const uint16_t kind = tasks->kinds[slot];
        places->of_slots[slot] = place;
        places->next_of_kind[place] = KWI_SET_END;
        if (places->first_of_kind[kind] == KWI_SET_END) {
            places->first_of_kind[kind] = place;
        } else {
            places->next_of_kind[places->last_of_kind[kind]] = place;
        }
        places->last_of_kind[kind] = place;
    }
    places->count = count;
    return places;
}

bool kwi_runs_before(const kw_world *world, uint32_t slot, uint32_t other_slot) {
    const kwi_places *places = kwi_places_update(world);
    return places->of_slots[slot] < places->of_slots[other_slot];
}

typedef struct listing {
    const kw_world *world;
    kwi_shortlist *list;
} listing;

// How far shapes of that reach, with their positions in `box`, are from the shortlist's box.
KWI_INLINE double rank_by_gap(const void *context, kwi_box box, float reach) {
    const kwi_box area = ((const listing *)context)->list->box;
    const float across = kw_max(box.left - area.right, area.left - box.right);
    const float down = kw_max(box.top - area.bottom, area.top - box.bottom);
    return kw_max(across, down) - reach * KWI_REACH_SLACK;
}

static void list_task(void *context, uint32_t slot) {
    const listing *job = context;
    // A tree may still hold a task that has been removed, and so has no place.
    if (job->world->tasks->living_ids[slot] != 0) {
        kwi_set_add(&job->list->places, job->world->task_index->places.of_slots[slot]);
    }
}

void kwi_shortlists_add(const kw_world *world, const kwi_tree_entry *entry) {
    for (uint32_t i = 0; i < KWI_INDEX_SHORTLISTS; i++) {
        listing job = {world, &world->task_index->shortlists[i]};
        if ((job.list->groups & world->roster->groups[entry->slot]) != 0 &&
            rank_by_gap(&job, kwi_box_at(entry->pos), entry->reach) <= 0) {
            kwi_places_update(world);
            list_task(&job, entry->slot);
        }
    }
}

static bool are_equal(kwi_box a, kwi_box b) {
    return a.left == b.left && a.top == b.top && a.right == b.right && a.bottom == b.bottom;
}

static void fill(const kw_world *world, kwi_shortlist *list) {
    listing job = {world, list};
    const double touching = 0;
    kwi_set_empty(&list->places);
    if (are_equal(list->box, kwi_box_everywhere())) {
        kwi_index_visit_members(world, list->groups, list_task, &job);
    } else {
        kwi_index_search(world, list->groups, rank_by_gap, list_task, &job, &touching);
    }
}

const kwi_sparse_set *kwi_index_shortlist(const kw_world *world, uint32_t groups, kwi_box box) {
    kwi_task_index *index = world->task_index;
    kwi_index_update(world);
    kwi_places_update(world);
    world->roster->watched_groups |= groups;
    kwi_shortlist *oldest = index->shortlists;
    for (kwi_shortlist *list = oldest; list < index->shortlists + KWI_INDEX_SHORTLISTS; list++) {
        if (list->groups == groups && are_equal(list->box, box)) {
            list->last_use = ++index->shortlist_uses;
            return &list->places;
        }
        oldest = list->last_use < oldest->last_use ? list : oldest;
    }
    oldest->groups = groups;
    oldest->box = box;
    oldest->last_use = ++index->shortlist_uses;
    fill(world, oldest);
    return &oldest->places;
}
