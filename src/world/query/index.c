// Keeping a tree for each set of groups that queries ask about.
#include "world/query/index.h"

#include <math.h>

// There is memory for this many trees that each hold every task.
enum { FULL_TREES = 3 };

bool kwi_task_index_create(kw_world *world) {
    const kw_allocator *allocator = world->desc.allocator;
    const uint32_t capacity = world->tasks->capacity;
    kwi_task_index *index = KW_NEW(allocator, kwi_task_index, 1);
    world->task_index = index;
    if (!index) {
        return false;
    }
    index->memory_size =
        FULL_TREES * kwi_tree_size(capacity) + KWI_INDEX_TREES * kwi_tree_size(KWI_TREE_LEAF_SIZE);
    index->memory = KW_RESIZE(allocator, NULL, uint8_t, index->memory_size);
    kwi_places *places = &index->places;
    places->of_slots = KW_RESIZE(allocator, NULL, uint32_t, capacity);
    places->next_of_kind = KW_RESIZE(allocator, NULL, uint32_t, capacity);
    places->first_of_kind = KW_NEW(allocator, uint32_t, (size_t)world->kind_count);
    places->last_of_kind = KW_NEW(allocator, uint32_t, (size_t)world->kind_count);
    bool ok = index->memory && places->of_slots && places->next_of_kind && places->first_of_kind &&
              places->last_of_kind;
    for (uint32_t i = 0; ok && i < KWI_INDEX_SHORTLISTS; i++) {
        ok = kwi_set_create(&index->shortlists[i].places, allocator, capacity);
    }
    return ok;
}

void kwi_task_index_destroy(kw_world *world) {
    kwi_task_index *index = world->task_index;
    if (!index) {
        return;
    }
    for (uint32_t i = 0; i < KWI_INDEX_SHORTLISTS; i++) {
        kwi_set_destroy(&index->shortlists[i].places, world->desc.allocator);
    }
    const kwi_places *places = &index->places;
    void *const blocks[] = {index->memory,         places->of_slots,     places->next_of_kind,
                            places->first_of_kind, places->last_of_kind, index};
    for (size_t i = 0; i < KW_COUNT(blocks); i++) {
        kw_free(world->desc.allocator, blocks[i]);
    }
    world->task_index = NULL;
}

static void drop_trees(kwi_task_index *index) {
    index->tree_count = 0;
    index->memory_used = 0;
    index->has_waste = false;
}

static float reach_of_task(const kw_world *world, const kwi_record *record) {
    const kwi_kind *kind = kwi_kind_of(world, record);
    if (kind->desc.trail == 0 && !(record->flags & KWI_TASK_OWN_SHAPE)) {
        return kind->reach;
    }
    const kw_shape shape = kw_task_shape(world, &record->task);
    // A task's angle can change unseen. Turning keeps each point's distance, so the reach holds.
    return kw_min(kwi_reach_of_shape(&shape), FLT_MAX);
}

// A task that is not at a finite place is filed at the origin, where no search will accept it.
static kwi_tree_entry entry_of(const kw_world *world, uint32_t slot) {
    const kwi_record *record = kwi_record_at(world->tasks, slot);
    const kw_vec2 pos = record->task.pos;
    const bool is_finite = isfinite(pos.x) && isfinite(pos.y);
    return (kwi_tree_entry){is_finite ? pos : kw_vec(0, 0), reach_of_task(world, record), slot};
}

static void take_change(const kw_world *world, uint32_t slot) {
    kwi_task_index *index = world->task_index;
    const kwi_tree_entry entry = entry_of(world, slot);
    for (uint32_t i = 0; i < index->tree_count; i++) {
        kwi_group_tree *kept = &index->trees[i];
        if ((kept->groups & world->roster->groups[slot]) != 0 && !kept->is_stale) {
            kept->is_stale = kept->tree.entry_count <= KWI_TREE_LEAF_SIZE ||
                             !kwi_tree_add_latecomer(&kept->tree, entry);
        }
    }
    kwi_shortlists_add(world, &entry);
}

void kwi_index_take_changes(const kw_world *world) {
    kwi_roster *roster = world->roster;
    kwi_task_index *index = world->task_index;
    kwi_loans_read(world);
    if (roster->watched_groups == 0) {
        drop_trees(index);
        for (uint32_t i = 0; i < KWI_INDEX_SHORTLISTS; i++) {
            index->shortlists[i].groups = 0;
        }
    } else if (roster->changed.count > 0) {
        KWI_FOR_EACH_IN_SET(slot, &roster->changed) {
            if (roster->groups[slot] != 0) {
                take_change(world, slot);
            }
        }
    }
    kwi_set_empty(&roster->changed);
}

void kwi_index_visit_members(const kw_world *world, uint32_t groups, kwi_tree_visit *visit,
                             void *search) {
    const kwi_roster *roster = world->roster;
    for (uint32_t rest = groups; rest != 0; rest &= rest - 1) {
        const kwi_sparse_set *members = &roster->members[kwi_lowest_bit(rest)];
        const uint32_t visited_groups = groups & ~rest;
        if (members->count == 0) {
            continue;
        }
        KWI_FOR_EACH_IN_SET(slot, members) {
            if ((roster->groups[slot] & visited_groups) == 0) {
                visit(search, slot);
            }
        }
    }
}

void kwi_visit_all_tasks(const kw_world *world, uint32_t groups, kwi_tree_visit *visit,
                         void *search) {
    for (uint32_t place = 0; place < kwi_place_count(world->tasks); place++) {
        const uint32_t slot = kwi_slot_at_place(world->tasks, place);
        if ((kwi_record_at(world->tasks, slot)->task.group & groups) != 0) {
            visit(search, slot);
        }
    }
}

// Enough entries for the members of `groups`.
static uint32_t room_for(const kw_world *world, uint32_t groups) {
    const uint32_t room = kwi_roster_count(world->roster, groups);
    const uint32_t most = kwi_place_count(world->tasks);
    return room < KWI_TREE_LEAF_SIZE ? KWI_TREE_LEAF_SIZE : (room < most ? room : most);
}

// An empty tree for `groups`, in the memory of their last one if that will do.
static kwi_tree *make_room(kwi_task_index *index, uint32_t groups, uint32_t room) {
    uint32_t number = 0;
    while (number < index->tree_count && index->trees[number].groups != groups) {
        number++;
    }
    kwi_group_tree *kept = &index->trees[number];
    const bool is_new = number == index->tree_count;
    if (!is_new && room <= kept->tree.room) {
        *kept = (kwi_group_tree){groups, false, kwi_tree_in(kept->tree.entries, kept->tree.room)};
        return &kept->tree;
    }
    index->has_waste |= !is_new;
    const size_t size = kwi_tree_size(room);
    if (number == KWI_INDEX_TREES || size > index->memory_size - index->memory_used) {
        return NULL;
    }
    *kept = (kwi_group_tree){groups, false, kwi_tree_in(index->memory + index->memory_used, room)};
    index->memory_used += size;
    index->tree_count += is_new;
    return &kept->tree;
}

typedef struct planting {
    const kw_world *world;
    kwi_tree *tree;
} planting;

static void append_entry(void *context, uint32_t slot) {
    const planting *job = context;
    const kw_world *world = job->world;
    job->tree->entries[job->tree->entry_count++] = entry_of(world, slot);
    world->roster->positions[slot] = kwi_record_at(world->tasks, slot)->task.pos;
}

kwi_tree *kwi_index_build_tree(const kw_world *world, uint32_t groups) {
    kwi_task_index *index = world->task_index;
    const uint32_t room = room_for(world, groups);
    kwi_tree *tree = make_room(index, groups, room);
    if (!tree && index->has_waste) {
        drop_trees(index);
        tree = make_room(index, groups, room);
    }
    if (tree) {
        world->roster->watched_groups |= groups;
        kwi_index_visit_members(world, groups, append_entry, &(planting){world, tree});
        kwi_tree_plant(tree);
    }
    return tree;
}
