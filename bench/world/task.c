// Tasks, beside the classic task system: a linked list of malloc'd blocks with function pointers.
// An array of such structs, with no ids and no deaths, is the floor for a step.
// A task counts its updates and moves. Churn kills a tenth of them at random and spawns as many.
#include "cases.h"

#include <kowaza/world.h>

#include <stdio.h>
#include <stdlib.h>

enum { CHURN_SHARE = 10, WARM_FRAMES = 60, FRAMES = 8, ROUNDS = 21, QUICK_ROUNDS = 1, SEED = 1 };

static const kw_vec2 VELOCITY = {1, 2};

typedef struct node {
    struct node *previous, *next;
    void (*update)(struct node *self);
    kw_vec2 pos, vel;
    int32_t hp;
} node;

// Both sides keep a table of their tasks to pick victims from, and pick the same ones.
typedef struct side {
    int32_t count;
    kw_random random;
    node ring;
    node **nodes;
    kw_world *world;
    kw_id *ids;
} side;

// A place in the table from `first` on. A victim's place is then given to the task at `first`.
static int32_t pick(side *from, int32_t first) {
    const uint64_t choices = (uint64_t)(from->count - first);
    return first + (int32_t)((kw_random_bits(&from->random) >> 32) * choices >> 32);
}

static void node_update(node *self) {
    self->hp++;
    self->pos = kw_vec_add(self->pos, self->vel);
}

static node *list_spawn(node *ring) {
    node *added = malloc(sizeof *added);
    KW_ASSERT(added, "out of memory");
    *added =
        (node){.previous = ring->previous, .next = ring, .update = node_update, .vel = VELOCITY};
    ring->previous->next = added;
    ring->previous = added;
    return added;
}

static void list_kill(node *victim) {
    victim->previous->next = victim->next;
    victim->next->previous = victim->previous;
    free(victim);
}

static void list_frames(side *list, int32_t frames, bool churn) {
    for (int32_t frame = 0; frame < frames; frame++) {
        const int32_t victims = churn ? list->count / CHURN_SHARE : 0;
        for (int32_t i = 0; i < victims; i++) {
            node **entry = &list->nodes[pick(list, i)];
            list_kill(*entry);
            *entry = list->nodes[i];
        }
        for (int32_t i = 0; i < victims; i++) {
            list->nodes[i] = list_spawn(&list->ring);
        }
        for (node *task = list->ring.next; task != &list->ring; task = task->next) {
            task->update(task);
        }
    }
}

typedef struct array {
    node *nodes;
    int32_t count;
} array;

static void step_array(void *context) {
    const array *floor = context;
    for (int32_t frame = 0; frame < FRAMES; frame++) {
        for (int32_t i = 0; i < floor->count; i++) {
            floor->nodes[i].update(&floor->nodes[i]);
        }
    }
}

static array create_array(int32_t count) {
    const array floor = {KW_NEW(NULL, node, (size_t)count), count};
    KW_ASSERT(floor.nodes, "out of memory");
    for (int32_t i = 0; i < count; i++) {
        floor.nodes[i] = (node){.update = node_update, .vel = VELOCITY};
    }
    return floor;
}

static void task_update(kw_world *world, kw_task *task) {
    (void)world;
    task->hp++;
}

static void world_frames(side *ours, int32_t frames, bool churn) {
    const kw_spawn_desc spawn = {.vel = VELOCITY};
    for (int32_t frame = 0; frame < frames; frame++) {
        const int32_t victims = churn ? ours->count / CHURN_SHARE : 0;
        for (int32_t i = 0; i < victims; i++) {
            kw_id *entry = &ours->ids[pick(ours, i)];
            kw_kill(ours->world, *entry);
            *entry = ours->ids[i];
        }
        for (int32_t i = 0; i < victims; i++) {
            ours->ids[i] = kw_spawn(ours->world, 0, &spawn);
        }
        kw_world_step(ours->world, NULL);
    }
}

static void step_list(void *list) {
    list_frames(list, FRAMES, false);
}

static void churn_list(void *list) {
    list_frames(list, FRAMES, true);
}

static void step_world(void *ours) {
    world_frames(ours, FRAMES, false);
}

static void churn_world(void *ours) {
    world_frames(ours, FRAMES, true);
}

// The dead hold their slots until the step ends, so there is room for a frame's churn.
static kw_world *create_world(int32_t count, const kw_allocator *allocator, kw_error *error) {
    const kw_world_desc desc = {.task_capacity = count + count / CHURN_SHARE,
                                .allocator = allocator};
    kw_world *world = kw_world_create(&desc, error);
    if (world) {
        kw_define(world, 0, &(kw_kind_desc){.update = task_update});
    }
    if (world && !kw_world_start(world, SEED, NULL, error)) {
        kw_world_destroy(world);
        return NULL;
    }
    return world;
}

static double bytes_per_slot(int32_t count) {
    kw_tracker *tracker = kw_tracker_create(NULL);
    kw_world *world = create_world(count, kw_tracker_allocator(tracker), NULL);
    const double bytes = (double)kw_tracker_get_stats(tracker).live_bytes;
    const int32_t slots = kw_world_get_desc(world)->task_capacity;
    kw_world_destroy(world);
    kw_tracker_destroy(tracker);
    return bytes / slots;
}

static bool sides_agree(const side *ours, const side *list, kw_error *error) {
    for (int32_t i = 0; i < ours->count; i++) {
        const kw_task *task = kw_task_get(ours->world, ours->ids[i]);
        const node *twin = list->nodes[i];
        if (!task || task->hp != twin->hp || task->pos.x != twin->pos.x ||
            task->pos.y != twin->pos.y) {
            return kw_error_set(error, KW_ERROR_MISMATCH, "task %d differs", (int)i);
        }
    }
    return true;
}

static bool compare(side *ours, side *list, bool churn, bool quick, bench_result *result,
                    kw_error *error) {
    list->ring.previous = list->ring.next = &list->ring;
    for (int32_t i = 0; i < ours->count; i++) {
        ours->ids[i] = kw_spawn(ours->world, 0, &(kw_spawn_desc){.vel = VELOCITY});
        list->nodes[i] = list_spawn(&list->ring);
    }
    world_frames(ours, WARM_FRAMES, true);
    list_frames(list, WARM_FRAMES, true);
    array floor = create_array(ours->count);
    const bench_side sides[] = {{.run = churn ? churn_world : step_world, .context = ours},
                                {.run = churn ? churn_list : step_list, .context = list},
                                {.run = step_array, .context = &floor}};
    double seconds[KW_COUNT(sides)];
    bench_measure(sides, churn ? 2 : KW_COUNT(sides), quick ? QUICK_ROUNDS : ROUNDS, seconds);
    kw_free(NULL, floor.nodes);
    *result = (bench_result){"linked list", seconds[0] / FRAMES, seconds[1] / FRAMES, ""};
    if (churn) {
        snprintf(result->note, sizeof result->note, "%.0f bytes reserved a slot",
                 bytes_per_slot(ours->count));
    } else {
        snprintf(result->note, sizeof result->note, "a plain array takes %.4f ms",
                 seconds[2] / FRAMES * 1000);
    }
    const bool agree = sides_agree(ours, list, error);
    for (int32_t i = 0; i < list->count; i++) {
        free(list->nodes[i]);
    }
    return agree;
}

static bool run_case(int32_t count, bool churn, bool quick, bench_result *result, kw_error *error) {
    side ours = {.count = count, .random = {SEED}, .ids = KW_NEW(NULL, kw_id, (size_t)count)};
    side list = {.count = count, .random = {SEED}, .nodes = KW_NEW(NULL, node *, (size_t)count)};
    KW_ASSERT(ours.ids && list.nodes, "out of memory");
    ours.world = create_world(count, NULL, error);
    const bool ok = ours.world && compare(&ours, &list, churn, quick, result, error);
    kw_world_destroy(ours.world);
    kw_free(NULL, ours.ids);
    kw_free(NULL, list.nodes);
    return ok;
}

bool bench_task_step(const void *parameters, bool quick, bench_result *result, kw_error *error) {
    return run_case(world_case_count(parameters, quick), false, quick, result, error);
}

bool bench_task_churn(const void *parameters, bool quick, bench_result *result, kw_error *error) {
    return run_case(world_case_count(parameters, quick), true, quick, result, error);
}
