// Kinds that combine every feature at random, with callbacks that do anything at any time. A run
// that is moved to another world on every frame must match one that never stopped, on every path.
#include "runs.h"

#include <kowaza/collide.h>

#include <math.h>

enum { TASK_KINDS = 6, SWARM_KINDS = 3, GROUND = TASK_KINDS + SWARM_KINDS };
enum { ALL_GROUPS = 7, CLOCKS = 3, SIDE = 120, TILES = 6, SEEDS = 12, FRAMES = 120 };

static int32_t pick(kw_random *random, int32_t choices) {
    return kw_random_int(random, 0, choices - 1);
}

static uint32_t any_groups(kw_random *random) {
    return (uint32_t)pick(random, ALL_GROUPS + 1);
}

static kw_vec2 any_place(kw_random *random) {
    return kw_random_in_rect(random, (kw_rect){0, 0, SIDE, SIDE});
}

static kw_vec2 any_velocity(kw_random *random) {
    const kw_vec2 vel = kw_random_in_circle(random, 12);
    return pick(random, 100) == 0 ? kw_vec(NAN, INFINITY) : vel;
}

static kw_shape any_shape(kw_random *random) {
    const kw_shape shapes[] = {kw_point(), kw_circle(6), kw_rectangle(20, 8), kw_box(9, 14, 1),
                               kw_capsule(kw_vec(0, 0), kw_vec(15, 3), 2)};
    return shapes[pick(random, KW_COUNT(shapes))];
}

static kw_selection any_area(kw_random *random) {
    const uint32_t groups = any_groups(random);
    return kw_in_area(groups, kw_circle(SIDE / 5.0F), any_place(random));
}

static void spawn_any(kw_world *world, kw_id parent) {
    kw_random *random = kw_rng(world);
    kw_spawn_desc desc = {.parent = parent, .offset = {9, -4}};
    desc.pos = any_place(random);
    desc.vel = any_velocity(random);
    desc.attached = !kw_id_is_null(parent) && pick(random, 2) == 0;
    kw_spawn(world, pick(random, TASK_KINDS), &desc);
}

static void emit_any(kw_world *world, const kw_task *task) {
    kw_random *random = kw_rng(world);
    kw_emit_desc desc = {.pos = task->pos, .ring = true, .speed = 5, .speed_jitter = 4};
    desc.count = pick(random, 40);
    if (pick(random, 2) == 0) {
        desc.steering = (kw_steering){.turn = 0.1F, .attraction = 0.01F, .follow = task->id};
    }
    const kw_volley_id id = kw_emit(world, TASK_KINDS + pick(random, SWARM_KINDS), &desc);
    kw_volley *volley = kw_volley_get(world, id);
    if (volley && pick(random, 4) == 0) {
        volley->time_scale = (float)pick(random, 2) / 2;
    }
}

// What it does depends on where the runs end, so those must survive a restore.
static void thin_out_runs(kw_world *world, kw_selection selection) {
    for (kw_bullets run; kw_next_bullets(world, &selection, &run);) {
        run.x[0] += (float)run.count;
        kw_kill(world, kw_bullet_id(&run, run.count / 2));
    }
}

static void act_on_area(kw_world *world) {
    kw_random *random = kw_rng(world);
    const kw_selection area = any_area(random);
    const int32_t choice = pick(random, 12);
    if (choice == 0) {
        kw_clear(world, area);
    } else if (choice == 1) {
        kw_convert(world, area, pick(random, GROUND), NULL);
    } else if (choice < 5) {
        kw_freeze(world, area, choice == 2);
    } else if (choice < 8) {
        kw_reaim(world, area, any_place(random), 0);
    } else {
        thin_out_runs(world, area);
    }
}

static void change_task(kw_world *world, kw_task *task) {
    kw_random *random = kw_rng(world);
    const kw_shape shape = any_shape(random);
    switch (pick(random, 7)) {
    case 0:
        kw_task_teleport(world, task, any_place(random));
        break;
    case 1:
        task->pos = any_place(random);
        break;
    case 2:
        task->vel = any_velocity(random);
        break;
    case 3:
        kw_task_set_shape(world, task, pick(random, 2) == 0 ? &shape : NULL);
        break;
    case 4:
        kw_task_detach(task);
        break;
    case 5:
        task->group = any_groups(random);
        task->hits = any_groups(random);
        break;
    default:
        task->angle += 1;
        task->flip = (kw_flip)pick(random, KW_FLIP_XY + 1);
    }
}

static void act(kw_world *world, kw_task *task) {
    kw_random *random = kw_rng(world);
    const kw_id neighbour = kw_nearest(world, any_place(random), ALL_GROUPS);
    kw_task *other = kw_task_get(world, neighbour);
    switch (pick(random, 24)) {
    case 0:
        spawn_any(world, task->id);
        break;
    case 1:
        kw_kill(world, neighbour);
        break;
    case 2:
        emit_any(world, task);
        break;
    case 3:
        act_on_area(world);
        break;
    case 4:
    case 5:
        change_task(world, other ? other : task);
        break;
    case 6:
        kw_field_add(world, &(kw_field){.follow = task->id, .groups = task->hits, .strength = 99});
        break;
    default:
        task->vel.y += 0.3F;
    }
}

static void on_hit(kw_world *world, kw_task *task, const kw_contact *contact) {
    assert_non_null(kw_task_get(world, task->id));
    assert_true(kw_locate(world, contact->other, NULL));
    task->fade = task->fade / 2 + contact->point.x + contact->normal.y + contact->time;
    task->hp += contact->began;
    if (contact->kind == GROUND && pick(kw_rng(world), 20) == 0) {
        kw_terrain_carve(world, kw_task_get(world, contact->other), kw_circle(2), contact->point);
    }
    act(world, task);
}

static void on_death(kw_world *world, kw_task *task, kw_death reason) {
    (void)reason;
    act(world, task);
}

static void keep_it_busy(kw_world *world, kw_task *ground) {
    ground->vel = kw_polar(2, (float)ground->age / 5);
    if (pick(kw_rng(world), 5) == 0) {
        kw_clock_pause(world, 1 + pick(kw_rng(world), CLOCKS - 1), 2);
    }
}

static kw_kind_desc any_kind(kw_random *random, bool swarm) {
    kw_kind_desc kind = {.swarm = swarm, .cull_margin = 20, .shape = any_shape(random)};
    kind.group = any_groups(random);
    kind.clock = pick(random, CLOCKS);
    kind.lifetime = 30 * pick(random, 3);
    kind.shape_turns = pick(random, 2) == 0;
    kind.motion = (kw_motion)pick(random, (swarm ? KW_MOTION_SWEPT : KW_MOTION_SLIDING) + 1);
    kind.solids = swarm || kind.motion >= KW_MOTION_BOUNCING ? 1U << pick(random, 4) : 0;
    kind.capacity = swarm ? 150 : 0;
    kind.volley_capacity = swarm ? 10 : 0;
    return kind;
}

static kw_kind_desc any_task_kind(kw_random *random) {
    kw_kind_desc kind = any_kind(random, false);
    kind.priority = pick(random, 3);
    kind.hits = any_groups(random);
    kind.sensor = pick(random, 3) == 0 ? kw_circle(15) : kind.sensor;
    kind.trail = kind.shape.type == KW_SHAPE_CIRCLE ? pick(random, 5) : 0;
    kind.update = act;
    kind.late = pick(random, 2) == 0 ? act : NULL;
    kind.hit = on_hit;
    kind.die = on_death;
    return kind;
}

static kw_world *chaotic_world(uint64_t seed, const char *simd) {
    test_set_environment("KOWAZA_SIMD", simd);
    kw_random random = {seed};
    kw_world *world = kw_world_create(
        &(kw_world_desc){.width = SIDE, .height = SIDE, .task_capacity = 24, .field_capacity = 2},
        NULL);
    for (int32_t i = 0; i < GROUND; i++) {
        const kw_kind_desc kind = i < TASK_KINDS ? any_task_kind(&random) : any_kind(&random, true);
        kw_define(world, i, &kind);
    }
    uint8_t cells[TILES * TILES];
    for (size_t i = 0; i < KW_COUNT(cells); i++) {
        cells[i] = pick(&random, 6) == 0;
    }
    const float tile = (float)SIDE / TILES;
    const kw_tiles tiles = {cells, TILES, TILES, {tile, tile}, NULL};
    kw_define(
        world, GROUND,
        &(kw_kind_desc){
            .terrain = true, .shape = kw_tiles_shape(&tiles), .group = 1, .update = keep_it_busy});
    kw_error error;
    assert_ok(kw_world_start(world, seed, NULL, &error), &error);
    return world;
}

static void play_a_frame(kw_world *world) {
    if (kw_count(world, kw_of_kind(GROUND)) == 0) {
        kw_spawn(world, GROUND, NULL);
    }
    spawn_any(world, (kw_id){0, 0});
    kw_world_step(world, NULL);
}

static void a_restored_run_never_drifts(void **state) {
    (void)state;
    kw_buffer snapshot = {0};
    kw_error error;
    for (uint64_t seed = 0; seed < SEEDS; seed++) {
        kw_world *steady = chaotic_world(seed, NULL);
        kw_world *relay[] = {chaotic_world(seed, "off"), chaotic_world(seed, "avx2"),
                             chaotic_world(seed, NULL)};
        for (size_t frame = 0; frame < FRAMES; frame++) {
            kw_world *runner = relay[frame % KW_COUNT(relay)];
            kw_world *next = relay[(frame + 1) % KW_COUNT(relay)];
            play_a_frame(steady);
            play_a_frame(runner);
            assert_int_equal(kw_world_hash(runner), kw_world_hash(steady));
            kw_buffer_clear(&snapshot);
            assert_true(kw_snapshot_append(runner, &snapshot));
            assert_ok(kw_snapshot_restore(next, snapshot.data, snapshot.size, &error), &error);
        }
        kw_world_destroy(steady);
        for (size_t i = 0; i < KW_COUNT(relay); i++) {
            kw_world_destroy(relay[i]);
        }
    }
    kw_buffer_free(&snapshot);
}

int main(void) {
    const struct CMUnitTest tests[] = {
        cmocka_unit_test(a_restored_run_never_drifts),
    };
    return cmocka_run_group_tests(tests, NULL, NULL);
}
