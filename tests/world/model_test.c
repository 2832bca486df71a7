// The task system beside a simple model of it: a list that is searched and sorted afresh each time.
// Both run the same random program, whose callbacks spawn, kill, clear and pause.
#include "fixture.h"

#include <string.h>

enum { KINDS = 6, CLOCKS = 3, CAPACITY = 48, MAX_BORN = 8192, FRAMES = 150, SEEDS = 60, NONE = -1 };

static const int32_t priorities[KINDS] = {0, 0, -3, 5, 5, 2};
static const int32_t lifetimes[KINDS] = {0, 9, 0, 0, 4, 0};

typedef enum callback { UPDATE, LATE, DIE } callback;

// One side of the comparison. Tasks are named by the order of their birth.
typedef struct engine {
    bool (*spawn)(int32_t kind, int32_t parent);
    void (*kill)(int32_t task);
    void (*clear)(uint32_t groups);
    void (*pause)(int32_t clock, int32_t frames);
    kw_random random;
    int32_t born;
    kw_buffer trace;
} engine;

static uint32_t group_of(int32_t kind) {
    return 1U << kind;
}

static void spawn_one(engine *side, int32_t parent) {
    const int32_t kind = kw_random_int(&side->random, 0, KINDS - 1);
    if (side->born < MAX_BORN) {
        const bool spawned = side->spawn(kind, parent);
        kw_buffer_u8(&side->trace, spawned);
        side->born += spawned;
    }
}

static void run_program(engine *side, callback which, int32_t self, int32_t detail) {
    kw_buffer_printf(&side->trace, "%d:%d:%d ", (int)which, (int)self, (int)detail);
    const int32_t roll = kw_random_int(&side->random, 0, 199);
    const int32_t recent = side->born - 1 - kw_random_int(&side->random, 0, CAPACITY);
    const int32_t other = recent >= 0 ? recent : 0;
    if (roll < 14) {
        spawn_one(side, NONE);
    } else if (roll < 40) {
        spawn_one(side, roll % 2 == 0 ? self : other);
    } else if (roll < 52) {
        side->kill(roll % 3 == 0 ? self : other);
    } else if (roll == 52) {
        side->clear(group_of(other % KINDS));
    } else if (roll == 53) {
        side->pause(other % CLOCKS, self % 4);
    }
}

// The model

typedef struct model_task {
    int32_t kind, parent, priority, age;
    bool alive, removed, updated;
    kw_death reason;
} model_task;

typedef struct model_world {
    engine side;
    model_task tasks[MAX_BORN];
    int32_t dying[MAX_BORN];
    int32_t dying_count;
    int32_t pauses[CLOCKS];
    bool paused[CLOCKS];
    int32_t phase_start; // those born from here on are not yet in order
} model_world;

static model_world model;

// Lists the living by priority, then birth, among those born before `limit`.
static int32_t model_order(int32_t *order, int32_t limit) {
    int32_t count = 0;
    for (int32_t task = 0; task < limit; task++) {
        if (!model.tasks[task].alive) {
            continue;
        }
        int32_t place = count++;
        for (; place > 0 && model.tasks[order[place - 1]].priority > model.tasks[task].priority;
             place--) {
            order[place] = order[place - 1];
        }
        order[place] = task;
    }
    return count;
}

static bool model_spawn(int32_t kind, int32_t parent) {
    int32_t held = 0;
    for (int32_t task = 0; task < model.side.born; task++) {
        held += !model.tasks[task].removed;
    }
    if (held == CAPACITY || (parent != NONE && !model.tasks[parent].alive)) {
        return false;
    }
    int32_t priority = priorities[kind];
    if (parent != NONE && model.tasks[parent].priority > priority) {
        priority = model.tasks[parent].priority;
    }
    model.tasks[model.side.born] =
        (model_task){.kind = kind, .parent = parent, .priority = priority, .alive = true};
    return true;
}

static void model_mark(int32_t task, kw_death reason) {
    model.tasks[task].alive = false;
    model.tasks[task].reason = reason;
    model.dying[model.dying_count++] = task;
}

static void model_end(int32_t victim, kw_death reason) {
    if (!model.tasks[victim].alive) {
        return;
    }
    model_mark(victim, reason);
    int32_t order[CAPACITY];
    const int32_t count = model_order(order, model.side.born);
    for (int32_t i = 0; i < count; i++) {
        const int32_t parent = model.tasks[order[i]].parent;
        if (parent != NONE && !model.tasks[parent].alive) {
            model_mark(order[i], reason == KW_DEATH_CLEARED ? reason : KW_DEATH_PARENT_DIED);
        }
    }
}

static void model_kill(int32_t task) {
    model_end(task, KW_DEATH_KILLED);
}

static void model_clear(uint32_t groups) {
    int32_t order[CAPACITY];
    int32_t count = model_order(order, model.phase_start);
    for (int32_t task = model.phase_start; task < model.side.born; task++) {
        if (model.tasks[task].alive) {
            order[count++] = task;
        }
    }
    for (int32_t i = 0; i < count; i++) {
        if (group_of(model.tasks[order[i]].kind) & groups) {
            model_end(order[i], KW_DEATH_CLEARED);
        }
    }
}

static void model_pause(int32_t clock, int32_t frames) {
    model.pauses[clock] = frames > model.pauses[clock] ? frames : model.pauses[clock];
}

static bool model_runs(const model_task *task) {
    return task->alive && !model.paused[task->kind % CLOCKS];
}

static void model_remove_dead(void) {
    for (int32_t i = 0; i < model.dying_count; i++) {
        run_program(&model.side, DIE, model.dying[i], (int32_t)model.tasks[model.dying[i]].reason);
    }
    for (int32_t i = 0; i < model.dying_count; i++) {
        model.tasks[model.dying[i]].removed = true;
    }
    model.dying_count = 0;
}

static void model_step(void) {
    for (int32_t clock = 0; clock < CLOCKS; clock++) {
        model.paused[clock] = model.pauses[clock] > 0;
        model.pauses[clock] -= model.paused[clock];
    }
    int32_t order[CAPACITY];
    model.phase_start = model.side.born;
    int32_t count = model_order(order, model.side.born);
    for (int32_t i = 0; i < count; i++) {
        model_task *task = &model.tasks[order[i]];
        task->updated = model_runs(task);
        if (task->updated) {
            run_program(&model.side, UPDATE, order[i], task->age++);
        }
    }
    model.phase_start = model.side.born;
    count = model_order(order, model.side.born);
    for (int32_t i = 0; i < count; i++) {
        const model_task *task = &model.tasks[order[i]];
        if (model_runs(task) && lifetimes[task->kind] > 0 && task->age >= lifetimes[task->kind]) {
            model_end(order[i], KW_DEATH_TIMED_OUT);
        }
    }
    for (int32_t i = 0; i < count; i++) {
        if (model.tasks[order[i]].alive && model.tasks[order[i]].updated) {
            run_program(&model.side, LATE, order[i], 0);
        }
    }
    model_remove_dead();
}

// The real thing. A task's hp is its number plus 1.

static engine real;
static kw_world *real_world;
static kw_id real_ids[MAX_BORN];

static bool real_spawn(int32_t kind, int32_t parent) {
    const kw_spawn_desc desc = {.hp = real.born + 1,
                                .parent = parent == NONE ? (kw_id){0} : real_ids[parent]};
    real_ids[real.born] = kw_spawn(real_world, kind, &desc);
    return !kw_id_is_null(real_ids[real.born]);
}

static void real_kill(int32_t task) {
    kw_kill(real_world, real_ids[task]);
}

static void real_clear(uint32_t groups) {
    kw_clear(real_world, kw_in_groups(groups));
}

static void real_pause(int32_t clock, int32_t frames) {
    kw_clock_pause(real_world, clock, frames);
}

static void real_update(kw_world *world, kw_task *task) {
    (void)world;
    run_program(&real, UPDATE, task->hp - 1, task->age);
}

static void real_late(kw_world *world, kw_task *task) {
    (void)world;
    run_program(&real, LATE, task->hp - 1, 0);
}

static void real_die(kw_world *world, kw_task *task, kw_death reason) {
    (void)world;
    run_program(&real, DIE, task->hp - 1, (int32_t)reason);
}

static void begin_both(uint64_t seed) {
    memset(&model, 0, sizeof model);
    model.side = (engine){model_spawn, model_kill, model_clear, model_pause, .random = {seed}};
    real = (engine){real_spawn, real_kill, real_clear, real_pause, .random = {seed}};
    real_world = make_world(&(kw_world_desc){.task_capacity = CAPACITY});
    for (int32_t kind = 0; kind < KINDS; kind++) {
        kw_define(real_world, kind,
                  &(kw_kind_desc){.priority = priorities[kind],
                                  .lifetime = lifetimes[kind],
                                  .clock = kind % CLOCKS,
                                  .group = group_of(kind),
                                  .update = real_update,
                                  .late = real_late,
                                  .die = real_die});
    }
    start_world(real_world);
}

// A restore rebuilds the order and the lists of children, and must not change what happens.
static void save_and_restore(kw_world *world) {
    kw_buffer snapshot = {0};
    kw_error error;
    assert_true(kw_snapshot_append(world, &snapshot));
    assert_ok(kw_snapshot_restore(world, snapshot.data, snapshot.size, &error), &error);
    kw_buffer_free(&snapshot);
}

static void random_programs_run_as_in_the_model(void **state) {
    (void)state;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        begin_both(seed);
        for (int32_t frame = 0; frame < FRAMES; frame++) {
            spawn_one(&model.side, NONE);
            spawn_one(&real, NONE);
            model_step();
            kw_world_step(real_world, NULL);
            if (seed % 2 == 1) {
                save_and_restore(real_world);
            }
            assert_int_equal(real.trace.size, model.side.trace.size);
        }
        assert_memory_equal(real.trace.data, model.side.trace.data, real.trace.size);
        assert_true(real.born > 2 * FRAMES);
        kw_buffer_free(&real.trace);
        kw_buffer_free(&model.side.trace);
        close_world(real_world);
    }
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(random_programs_run_as_in_the_model),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
