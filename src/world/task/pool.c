// The memory of tasks, and their running order.
#include "world/task/pool.h"
#include "base/cpu.h"
#include "base/os.h"
#include "world/task/roster.h"

_Static_assert(offsetof(kwi_record, task.id) == KWI_CACHE_LINE, "the hot members fill one line");
_Static_assert(sizeof(kwi_record) % KWI_CACHE_LINE == 0, "a task's state is aligned for any type");

static size_t largest_state(const kw_world *world) {
    size_t largest = 0;
    for (int32_t i = 0; i < world->kind_count; i++) {
        const kwi_kind *kind = &world->kinds[i];
        const size_t size = kind->trail_offset + (size_t)kind->desc.trail * sizeof(kw_vec2);
        largest = size > largest ? size : largest;
    }
    return largest;
}

// An odd number of cache lines. With an even one, the first lines of all records, which every step
// reads, could use only half of each cache.
static size_t record_stride(const kw_world *world) {
    const size_t lines =
        kwi_align_up(sizeof(kwi_record) + largest_state(world), KWI_CACHE_LINE) / KWI_CACHE_LINE;
    return (lines | 1) * KWI_CACHE_LINE;
}

// A kind's level is how many kinds have a lower priority.
static void assign_levels(kw_world *world) {
    world->tasks->level_count = 1;
    for (int32_t i = 0; i < world->kind_count; i++) {
        kwi_kind *kind = &world->kinds[i];
        kind->level = 0;
        for (int32_t other = 0; other < world->kind_count; other++) {
            kind->level += world->kinds[other].defined &&
                           world->kinds[other].desc.priority < kind->desc.priority;
        }
        if (kind->level >= world->tasks->level_count) {
            world->tasks->level_count = kind->level + 1U;
        }
    }
}

bool kwi_tasks_create(kw_world *world) {
    const kw_allocator *allocator = world->desc.allocator;
    kwi_task_pool *tasks = world->tasks;
    const uint32_t play = (uint32_t)world->desc.task_capacity;
    const uint32_t capacity = play + (uint32_t)world->desc.looks_capacity;
    assign_levels(world);
    tasks->capacity = capacity;
    tasks->blank.task.scale = kw_vec(1, 1);
    tasks->ranges[KWI_PLAY] = (kwi_slot_range){.begin = 0, .end = play};
    tasks->ranges[KWI_LOOKS] = (kwi_slot_range){.begin = play, .end = capacity};
    tasks->stride = record_stride(world);
    // One record more leaves room for alignment.
    tasks->memory =
        kw_memory_resize(allocator, NULL, capacity + 1, tasks->stride, __FILE__, __LINE__);
    tasks->occupied = KW_NEW(allocator, uint64_t, kwi_bitset_words(capacity));
    tasks->living_ids = KW_NEW(allocator, uint64_t, capacity);
    tasks->own_shapes = KW_RESIZE(allocator, NULL, kw_shape, capacity);
    tasks->effects = KW_RESIZE(allocator, NULL, kwi_task_effects, capacity);
    tasks->order = KW_NEW(allocator, uint32_t, capacity + KWI_TASK_LOOKAHEAD);
    tasks->level_ends = KW_NEW(allocator, uint32_t, tasks->level_count);
    tasks->level_births = KW_NEW(allocator, uint32_t, tasks->level_count);
    tasks->born = KW_NEW(allocator, uint32_t, capacity);
    tasks->dying = KW_NEW(allocator, uint32_t, capacity);
    tasks->siblings = KW_ALLOC(allocator, capacity * sizeof *tasks->siblings);
    tasks->death_reasons = KW_NEW(allocator, uint8_t, capacity);
    tasks->kinds = KW_NEW(allocator, uint16_t, capacity);
    tasks->deferred = KW_NEW(allocator, uint32_t, capacity);
    tasks->checked = KW_NEW(allocator, kwi_checked_task, capacity);
    tasks->checked_places = KW_NEW(allocator, uint32_t, capacity);
    if (!tasks->memory) {
        return false;
    }
    kwi_memory_prefer_huge_pages(tasks->memory, capacity * tasks->stride);
    tasks->records = kwi_align_pointer(tasks->memory, KWI_CACHE_LINE);
    return tasks->occupied && tasks->own_shapes && tasks->effects && tasks->order &&
           tasks->level_ends && tasks->level_births && tasks->born && tasks->dying &&
           tasks->death_reasons && tasks->siblings && tasks->deferred && tasks->checked &&
           tasks->checked_places && tasks->kinds && tasks->living_ids;
}

void kwi_tasks_destroy(kw_world *world) {
    kwi_task_pool *tasks = world->tasks;
    void *const blocks[] = {
        tasks->memory,  tasks->occupied,       tasks->own_shapes,    tasks->effects,
        tasks->order,   tasks->born,           tasks->level_births,  tasks->level_ends,
        tasks->dying,   tasks->deferred,       tasks->death_reasons, tasks->siblings,
        tasks->checked, tasks->checked_places, tasks->kinds,         tasks->living_ids};
    for (size_t i = 0; i < KW_COUNT(blocks); i++) {
        kw_free(world->desc.allocator, blocks[i]);
    }
    *tasks = (kwi_task_pool){0};
}

void kwi_tasks_empty(kw_world *world) {
    kwi_task_pool *tasks = world->tasks;
    kwi_tasks_admit_born(tasks);
    for (uint32_t i = 0; i < tasks->order_count; i++) {
        kwi_bitset_remove(tasks->occupied, tasks->order[i]);
        tasks->living_ids[tasks->order[i]] = 0;
        kwi_roster_regroup(world->roster, tasks->order[i], 0);
    }
    world->roster->watched_groups = 0;
    tasks->order_revision++;
    tasks->order_count = 0;
    tasks->dying_count = 0;
    memset(tasks->level_ends, 0, tasks->level_count * sizeof *tasks->level_ends);
    for (int32_t range = 0; range < KWI_RANGE_COUNT; range++) {
        tasks->ranges[range].lowest_free = tasks->ranges[range].begin;
        tasks->ranges[range].serial = 0;
    }
    for (int32_t kind = 0; kind < world->kind_count; kind++) {
        world->kinds[kind].stats.alive = 0;
    }
}

void kwi_tasks_enter(kw_world *world, kwi_record *record) {
    kwi_task_pool *tasks = world->tasks;
    const uint32_t slot = kwi_task_slot(record->task.id);
    kwi_bitset_add(tasks->occupied, slot);
    tasks->living_ids[slot] = kwi_id_bits(record->task.id);
    tasks->born[tasks->born_count++] = slot;
    kwi_kind *kind = kwi_kind_of(world, record);
    tasks->kinds[slot] = (uint16_t)record->task.kind;
    kind->stats.alive++;
    record->level = kind->level;
    record->flags |= kind->desc.state_size == 0 ? KWI_TASK_STATELESS : 0;
    if (!kw_id_is_null(record->task.parent)) {
        kwi_record *parent = kwi_record_at(tasks, kwi_task_slot(record->task.parent));
        if (parent->level > record->level) {
            record->level = parent->level;
        }
        record->flags |= KWI_TASK_RELATED;
        parent->flags |= KWI_TASK_RELATED;
        tasks->siblings[slot] = (kwi_siblings){.next = parent->first_child};
        if (parent->first_child != 0) {
            tasks->siblings[parent->first_child - 1].previous = slot + 1;
        }
        parent->first_child = slot + 1;
    }
    tasks->level_births[record->level]++;
    if (record->task.group != 0) {
        kwi_roster_read_group(world->roster, record, slot);
    }
}

// Opens a gap at the end of each level's run, last level first, and then fills the gaps.
void kwi_tasks_admit_born(kwi_task_pool *tasks) {
    uint32_t shift = tasks->born_count;
    for (uint32_t level = tasks->level_count; shift > 0; level--) {
        const uint32_t begin = level > 1 ? tasks->level_ends[level - 2] : 0;
        uint32_t *end = &tasks->level_ends[level - 1];
        shift -= tasks->level_births[level - 1];
        tasks->level_births[level - 1] = 0;
        if (shift > 0) {
            memmove(tasks->order + begin + shift, tasks->order + begin,
                    (*end - begin) * sizeof *tasks->order);
        }
        *end += shift;
    }
    for (uint32_t i = 0; i < tasks->born_count; i++) {
        const uint32_t slot = tasks->born[i];
        // After a large burst, the record may have left the cache again.
        const uint32_t level = tasks->level_count > 1 ? kwi_record_at(tasks, slot)->level : 0;
        tasks->order[tasks->level_ends[level]++] = slot;
    }
    tasks->order_revision += tasks->born_count > 0;
    tasks->order_count += tasks->born_count;
    tasks->born_count = 0;
}
