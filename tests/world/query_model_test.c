// Queries among many tasks give what going through every task gives, whatever the game changes
// between them.
#include "fixture.h"

#include <math.h>

enum { BALL, BOX, SPOT, GIANT, SNAKE, SPARK, KIND_COUNT };
enum { CAPACITY = 600, GROUP_BITS = 6, STEPS = 8 };

typedef struct layout {
    float spacing; // positions are multiples of this, so ties are common
    float origin;
} layout;

static kw_random dice;
static layout field;
static int32_t things_found;

static int32_t roll(int32_t count) {
    return (int32_t)(kw_random_bits(&dice) % (uint32_t)count);
}

static kw_vec2 any_pos(void) {
    const float x = field.origin + (float)roll(40) * field.spacing;
    return kw_vec(x, field.origin + (float)roll(40) * field.spacing);
}

// The low bits are common, and the high ones rare.
static uint32_t any_groups(void) {
    const uint32_t one = 1U << roll(1 + roll(GROUP_BITS));
    return roll(4) == 0 ? one | 1U << roll(GROUP_BITS) : one;
}

static kw_shape any_shape(void) {
    const float size = (float)(1 + roll(30));
    const kw_shape shapes[] = {kw_point(), kw_circle(size), kw_rectangle(size, 7),
                               kw_shape_offset(kw_circle(3), kw_vec(size, -size))};
    return shapes[roll((int32_t)KW_COUNT(shapes))];
}

static const kw_task *next_in_play(const kw_world *world, kw_selection *all, uint32_t groups) {
    const kw_task *task = kw_next_task_const(world, all);
    while (task && (task->kind == SPARK || !(task->group & groups))) {
        task = kw_next_task_const(world, all);
    }
    return task;
}

static void check_nearest(const kw_world *world, uint32_t groups) {
    const kw_vec2 pos = any_pos();
    kw_id expected = {0, 0};
    float least = INFINITY;
    kw_selection all = kw_everything();
    for (const kw_task *task; (task = next_in_play(world, &all, groups));) {
        if (kw_vec_distance(task->pos, pos) < least) {
            least = kw_vec_distance(task->pos, pos);
            expected = task->id;
        }
    }
    assert_same_id(kw_nearest(world, pos, groups), expected);
}

static void check_cast(const kw_world *world, uint32_t groups) {
    const kw_shape shape = any_shape();
    const kw_vec2 pos = any_pos();
    const kw_vec2 delta = kw_vec_sub(any_pos(), pos);
    kw_contact expected = {.time = INFINITY};
    kw_selection all = kw_everything();
    for (const kw_task *task; (task = next_in_play(world, &all, groups));) {
        const kw_shape other = kw_task_shape(world, task);
        kw_hit hit;
        if (kw_shape_cast(&shape, pos, delta, &other, task->pos, &hit) &&
            hit.time < expected.time) {
            expected = (kw_contact){.other = task->id, .time = hit.time};
        }
    }
    kw_contact found = {.time = 0};
    things_found += kw_cast(world, groups, shape, pos, delta, &found);
    assert_same_id(found.other, expected.other);
}

static void change(kw_world *world, kw_task *task) {
    const kw_shape shape = any_shape();
    switch (roll(12)) {
    case 0:
        task->group = roll(4) == 0 ? 0 : any_groups();
        break;
    case 1:
        kw_task_teleport(world, task, any_pos());
        break;
    case 2:
        kw_task_set_shape(world, task, roll(2) ? &shape : NULL);
        break;
    case 3:
        task->angle += 1;
        task->flip ^= KW_FLIP_X;
        break;
    case 4:
        kw_kill(world, roll(4) == 0 ? task->id : (kw_id){0, 0});
        break;
    case 5:
        kw_spawn(world, roll(KIND_COUNT), &(kw_spawn_desc){.pos = any_pos()});
        break;
    case 6:
        task->pos.x = roll(30) == 0 ? NAN : task->pos.x + field.spacing;
        break;
    default:
        task->pos = roll(4) == 0 ? any_pos() : task->pos;
    }
}

static bool is_selected(const kw_world *world, const kw_task *task, int32_t kind, uint32_t groups,
                        const kw_shape *area, kw_vec2 pos) {
    if (kind >= 0 || !(task->group & groups)) {
        return task->kind == kind;
    }
    kw_shape shape = kw_task_shape(world, task);
    shape = shape.type == KW_SHAPE_NONE ? kw_point() : shape;
    return !area || kw_shape_overlaps(&shape, task->pos, area, pos);
}

static kw_task *any_task(kw_world *world) {
    return kw_task_get(world, kw_nearest(world, any_pos(), UINT32_MAX));
}

// The loop changes tasks as it goes, and must meet one that it has moved into the area.
static void check_selection(kw_world *world, uint32_t groups, bool changes) {
    const kw_shape shape = any_shape();
    const kw_vec2 pos = any_pos();
    const int32_t kind = roll(8) == 0 ? roll(KIND_COUNT) : -1;
    const kw_shape *area = roll(4) == 0 ? NULL : &shape;
    kw_selection chosen = area ? kw_in_area(groups, shape, pos) : kw_in_groups(groups);
    chosen = kind >= 0 ? kw_of_kind(kind) : chosen;
    const int32_t counted = kw_count(world, chosen);
    int32_t met = 0;
    kw_selection all = kw_everything();
    kw_task *found = kw_next_task(world, &chosen);
    for (const kw_task *task; (task = kw_next_task_const(world, &all));) {
        if (!is_selected(world, task, kind, groups, area, pos)) {
            continue;
        }
        assert_ptr_equal(found, task);
        met++;
        kw_task *other = changes && met < 4 ? any_task(world) : NULL;
        if (other) {
            other->pos = pos;
            change(world, found);
        }
        found = kw_next_task(world, &chosen);
    }
    assert_null(found);
    assert_true(changes || met == counted);
    things_found += met > 0;
}

static void check_one(kw_world *world) {
    const uint32_t groups = any_groups();
    switch (roll(4)) {
    case 0:
        check_nearest(world, groups);
        break;
    case 1:
        check_cast(world, groups);
        break;
    default:
        check_selection(world, groups, roll(3) == 0);
    }
}

static void act(kw_world *world, kw_task *task) {
    change(world, task);
    if (roll(4) == 0) {
        kw_task *other = any_task(world);
        check_one(world);
        change(world, other ? other : task);
        check_one(world);
        change(world, task);
    }
}

static void act_on_hit(kw_world *world, kw_task *task, const kw_contact *contact) {
    if (contact->began && roll(20) == 0) {
        act(world, task);
    }
}

static void act_on_death(kw_world *world, kw_task *task, kw_death reason) {
    (void)reason;
    act(world, task);
}

static kw_world *busy_world(void) {
    kw_world *world = make_world(&(kw_world_desc){.task_capacity = CAPACITY, .looks_capacity = 50});
    const kw_kind_desc kinds[] = {
        [BALL] = {.shape = kw_circle(4), .group = 1, .update = act, .die = act_on_death},
        [BOX] = {.shape = kw_rectangle(20, 4), .shape_turns = true, .group = 3, .priority = -1},
        [SPOT] = {.group = 4, .late = act, .priority = 1},
        [GIANT] = {.shape = kw_circle(60), .group = 8, .hits = 2, .hit = act_on_hit},
        [SNAKE] = {.shape = kw_circle(2), .group = 1, .trail = 4, .update = act},
        [SPARK] = {.looks = true, .group = 2}};
    for (int32_t kind = 0; kind < KIND_COUNT; kind++) {
        kw_define(world, kind, &kinds[kind]);
    }
    start_world(world);
    for (int32_t i = 0; i < CAPACITY / 2; i++) {
        const kw_id parent = kw_spawn(world, roll(GIANT), &(kw_spawn_desc){.pos = any_pos()});
        if (roll(3) == 0) {
            kw_spawn(world, roll(KIND_COUNT),
                     &(kw_spawn_desc){.parent = parent, .attached = true, .offset = {9, 9}});
        }
    }
    return world;
}

// One loop gets a pointer to every task, as a game's manager would.
static void change_all(kw_world *world) {
    kw_selection all = kw_everything();
    for (kw_task *task; (task = kw_next_task(world, &all));) {
        change(world, task);
    }
}

static void queries_agree_with_a_walk_over_all_tasks(void **state) {
    (void)state;
    const layout layouts[] = {{10, 0}, {0.25F, -5}, {0, 7}, {1e6F, -2e7F}, {8, 3e7F}};
    for (size_t i = 0; i < KW_COUNT(layouts); i++) {
        dice = (kw_random){i};
        field = layouts[i];
        things_found = 0;
        kw_world *world = busy_world();
        kw_buffer snapshot = {0};
        assert_true(kw_snapshot_append(world, &snapshot));
        for (int32_t frame = 0; frame < STEPS; frame++) {
            step(world, 1);
            for (int32_t round = 0; round < 3; round++) {
                check_one(world);
                change_all(world);
            }
            if (frame == STEPS / 2) {
                assert_true(kw_snapshot_restore(world, snapshot.data, snapshot.size, NULL));
            }
        }
        assert_true(things_found > 100);
        kw_buffer_free(&snapshot);
        close_world(world);
    }
}

// Asks twice, since the index learns from the first question that a group has one member.
static void hand_on_the_baton(kw_world *world, kw_task *task) {
    const uint32_t baton = 1;
    check_nearest(world, baton);
    check_nearest(world, baton);
    const int32_t holders = kw_count(world, kw_in_groups(baton));
    if (holders == 0 || roll(100) == 0) {
        task->group = baton;
    } else if (task->group == baton) {
        task->group = holders > 1 || roll(2) ? 0 : baton;
        task->pos = roll(3) == 0 ? kw_vec(NAN, 0) : any_pos();
    } else if (roll(100) == 0) {
        kw_kill(world, kw_nearest(world, task->pos, baton));
    }
    check_nearest(world, baton);
}

static void a_group_of_one_is_followed_through_its_changes(void **state) {
    (void)state;
    dice = (kw_random){1};
    field = (layout){10, 0};
    kw_world *world = make_world(NULL);
    kw_define(world, SPOT, &(kw_kind_desc){.update = hand_on_the_baton, .cull_margin = KW_NO_CULL});
    start_world(world);
    for (int32_t i = 0; i < 100; i++) {
        spawn_at(world, SPOT, any_pos(), kw_vec(0, 0));
    }
    step(world, 5 * STEPS);
    close_world(world);
}

static kw_world *row_of_spots(int32_t rules, kw_task **tasks, int32_t count) {
    kw_world *world = make_world(&(kw_world_desc){.rules = rules});
    kw_define(world, SPOT, &(kw_kind_desc){.group = 1});
    start_world(world);
    for (int32_t i = 0; i < count; i++) {
        tasks[i] = spawn_at(world, SPOT, kw_vec((float)i, 0), kw_vec(0, 0));
    }
    assert_true(kw_id_is_null(kw_nearest(world, kw_vec(0, 0), 2)));
    return world;
}

static void a_write_through_an_old_pointer_is_seen_by_the_next_step(void **state) {
    (void)state;
    kw_task *tasks[100];
    kw_world *world = row_of_spots(0, tasks, KW_COUNT(tasks));
    tasks[KW_COUNT(tasks) - 32]->group = 2;
    assert_int_equal(kw_count(world, kw_in_groups(2)), 1);
    tasks[0]->group = 2;
    step(world, 1);
    assert_int_equal(kw_count(world, kw_in_groups(2)), 2);
    close_world(world);
}

static void under_rules_1_every_write_is_seen_at_once(void **state) {
    (void)state;
    kw_task *tasks[100];
    kw_world *world = row_of_spots(1, tasks, KW_COUNT(tasks));
    tasks[0]->group = 2;
    assert_same_id(kw_nearest(world, kw_vec(0, 0), 2), tasks[0]->id);
    close_world(world);
}

static bool far_reaching_sheet(void *context, const char *sprite, kw_sheet_info *sheet,
                               kw_error *error) {
    (void)context;
    (void)sprite;
    (void)error;
    static const kw_slice_key keys[] = {{.box = {0, 0, 4, 4}}, {.frame = 1, .box = {0, 200, 4, 4}}};
    static const kw_clip clip = {.name = "swing", .count = 2, .hold = 4};
    static const kw_slice slice = {"body", keys, 2};
    *sheet = (kw_sheet_info){.frame_width = 4,
                             .frame_height = 4,
                             .frame_count = 2,
                             .clips = &clip,
                             .clip_count = 1,
                             .slices = &slice,
                             .slice_count = 1};
    return true;
}

static void a_hit_box_is_found_on_any_frame(void **state) {
    (void)state;
    kw_world *world = make_world(&(kw_world_desc){.clip_source = far_reaching_sheet});
    kw_define(
        world, BOX,
        &(kw_kind_desc){.sprite = "knight", .clip = "swing", .shape_slice = "body", .group = 1});
    start_world(world);
    for (int32_t i = 0; i < 100; i++) {
        kw_spawn(world, BOX, &(kw_spawn_desc){.pos = {(float)i * 10, 0}, .frame = 1});
    }
    assert_int_equal(kw_count(world, kw_in_area(1, kw_circle(3), kw_vec(500, 200))), 1);
    close_world(world);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(queries_agree_with_a_walk_over_all_tasks),
        cmocka_unit_test(a_group_of_one_is_followed_through_its_changes),
        cmocka_unit_test(a_write_through_an_old_pointer_is_seen_by_the_next_step),
        cmocka_unit_test(a_hit_box_is_found_on_any_frame),
        cmocka_unit_test(under_rules_1_every_write_is_seen_at_once),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
