// The index that keeps a query's cost from depending on the tasks outside its groups.
//
// It is a cache, and no part of the state. It holds a tree for each set of groups that was asked
// about since tasks last moved, and learns of changes from the roster. Every answer is decided by
// the tasks' own records, so it is the one that going through all tasks would give.
#ifndef KOWAZA_WORLD_QUERY_INDEX_H
#define KOWAZA_WORLD_QUERY_INDEX_H

#include "world/query/tree.h"
#include "world/task/roster.h"

enum {
    KWI_INDEX_TREES = 32,
    KWI_INDEX_SHORTLISTS = 4, // loops over selections that can be nested at no cost
    KWI_FEW_TASKS = 32,       // a world with no more than this uses no index
};

typedef struct kwi_group_tree {
    uint32_t groups;
    bool is_stale;
    kwi_tree tree;
} kwi_group_tree;

// The tasks that a selection may hold: those of some groups that may touch a box.
typedef struct kwi_shortlist {
    uint32_t groups; // 0 while it is not in use
    kwi_box box;
    uint64_t last_use;
    kwi_sparse_set places;
} kwi_shortlist;

// A task's place is its index in the running order, which is followed by the newly born.
typedef struct kwi_places {
    uint64_t order_revision;
    uint32_t count;          // that are numbered so far
    uint32_t *of_slots;      // by slot
    uint32_t *next_of_kind;  // by place: the next place with the same kind, or KWI_SET_END
    uint32_t *first_of_kind; // by kind, likewise
    uint32_t *last_of_kind;
} kwi_places;

typedef struct kwi_task_index {
    kwi_group_tree trees[KWI_INDEX_TREES];
    uint32_t tree_count;
    uint8_t *memory; // for the trees
    size_t memory_size, memory_used;
    bool has_waste; // a tree has outgrown its memory, and left it behind

    kwi_places places;
    kwi_shortlist shortlists[KWI_INDEX_SHORTLISTS];
    uint64_t shortlist_uses;
} kwi_task_index;

// False when out of memory.
bool kwi_task_index_create(kw_world *world);
void kwi_task_index_destroy(kw_world *world);

static inline uint32_t kwi_place_count(const kwi_task_pool *tasks) {
    return tasks->order_count + tasks->born_count;
}

static inline uint32_t kwi_slot_at_place(const kwi_task_pool *tasks, uint32_t place) {
    return place < tasks->order_count ? tasks->order[place]
                                      : tasks->born[place - tasks->order_count];
}

// Numbers the tasks that have no place yet.
const kwi_places *kwi_places_update(const kw_world *world);
bool kwi_runs_before(const kw_world *world, uint32_t slot, uint32_t other_slot);

static inline bool kwi_index_is_used(const kw_world *world) {
    return kwi_place_count(world->tasks) > KWI_FEW_TASKS && kwi_queries_use_an_index(world);
}

// Takes in what the game has changed since the last query.
void kwi_index_take_changes(const kw_world *world);

KWI_INLINE void kwi_index_update(const kw_world *world) {
    kwi_roster *roster = world->roster;
    if (roster->running) {
        kwi_roster_read(roster, roster->running, roster->running_slot);
    }
    if (roster->loan_count > 0 || roster->changed.count > 0 || roster->watched_groups == 0) {
        kwi_index_take_changes(world);
    }
}

// Builds the tree of some groups. NULL when there is no memory left for it.
kwi_tree *kwi_index_build_tree(const kw_world *world, uint32_t groups);

KWI_INLINE kwi_tree *kwi_index_tree(const kw_world *world, uint32_t groups) {
    kwi_task_index *index = world->task_index;
    for (uint32_t i = 0; i < index->tree_count; i++) {
        if (index->trees[i].groups == groups && !index->trees[i].is_stale) {
            return &index->trees[i].tree;
        }
    }
    return kwi_index_build_tree(world, groups);
}

// Visits each member of `groups` once.
void kwi_index_visit_members(const kw_world *world, uint32_t groups, kwi_tree_visit *visit,
                             void *search);

// Visits each task whose `group` has one of `groups`, in running order, with no index.
void kwi_visit_all_tasks(const kw_world *world, uint32_t groups, kwi_tree_visit *visit,
                         void *search);

// Visits at least those tasks of `groups` that a search may want. See kwi_tree_search.
KWI_INLINE void kwi_index_search(const kw_world *world, uint32_t groups, kwi_tree_rank *rank,
                                 kwi_tree_visit *visit, void *search, const double *limit) {
    if (!kwi_index_is_used(world)) {
        kwi_visit_all_tasks(world, groups, visit, search);
        return;
    }
    kwi_index_update(world);
    kwi_tree *tree = kwi_index_tree(world, groups);
    if (!tree) {
        kwi_index_visit_members(world, groups, visit, search);
    } else if (tree->entry_count > KWI_TREE_LEAF_SIZE) {
        kwi_tree_search(tree, rank, visit, search, limit);
    } else {
        for (uint32_t i = 0; i < tree->entry_count; i++) {
            visit(search, tree->entries[i].slot);
        }
    }
}

// The task in a slot that a search visits, if it is alive, in one of `groups`, and no decoration:
// play must not be able to find that.
KWI_INLINE const kw_task *kwi_task_in_play(const kw_world *world, uint32_t slot, uint32_t groups) {
    const kwi_record *record = kwi_record_at(world->tasks, slot);
    const bool is_in_play =
        slot < world->tasks->ranges[KWI_PLAY].end && !kwi_record_is_dead(record);
    return is_in_play && (record->task.group & groups) != 0 ? &record->task : NULL;
}

// The places of at least those tasks of `groups` whose shapes touch `box`. It is valid until the
// next query.
const kwi_sparse_set *kwi_index_shortlist(const kw_world *world, uint32_t groups, kwi_box box);

// Adds a task that has changed to the shortlists that it may now belong in.
void kwi_shortlists_add(const kw_world *world, const kwi_tree_entry *entry);

#endif
