// Walkers of three shapes cross slopes, a kerb and one-way platforms, and ride a lift.
#include "scenes.h"

enum { COURSE, HILLS, LIFT, BOX, BALL, CAPSULE };
enum { JUMP_PERIOD = 55, DROP_PERIOD = 40, LIFT_PERIOD = 45 };

// A walker keeps its speed across in `hp`.
static void walker_update(kw_world *world, kw_task *walker) {
    const float gravity = 0.4F;
    const float jump_speed = 6.5F;
    if (walker->blocked & (KW_BLOCKED_LEFT | KW_BLOCKED_RIGHT)) {
        walker->hp = -walker->hp;
    }
    walker->vel = kw_vec((float)walker->hp, walker->vel.y + gravity);
    if ((walker->blocked & KW_BLOCKED_BELOW) && walker->age % JUMP_PERIOD == walker->kind) {
        walker->vel.y = -jump_speed;
    }
    if (walker->age % DROP_PERIOD == 0) {
        kw_walker_drop(world, walker);
    }
    const kw_ground ground = kw_walker_ground(world, walker);
    note_number(world, (float)ground.task.low);
    note_point(world, ground.normal);
}

static void lift_update(kw_world *world, kw_task *lift) {
    (void)world;
    if (lift->age % LIFT_PERIOD == LIFT_PERIOD - 1) {
        lift->vel = kw_vec_scale(lift->vel, -1);
    }
}

static kw_shape box_at(kw_vec2 centre, float width, float height) {
    kw_shape box = kw_rectangle(width, height);
    box.offset = centre;
    return box;
}

static void define_course(kw_world *world) {
    const kw_vec2 gentle[] = {{60, 200}, {120, 176}, {150, 176}, {180, 200}};
    const kw_vec2 steep[] = {{290, 200}, {310, 150}, {310, 200}};
    const kw_compound_part parts[] = {
        {.shape = box_at(kw_vec(160, 210), 320, 20)}, // the floor
        {.shape = box_at(kw_vec(0, 100), 20, 400)},
        {.shape = box_at(kw_vec(320, 100), 20, 400)},
        {.shape = kw_polygon(gentle, KW_COUNT(gentle))},
        {.shape = kw_polygon(steep, KW_COUNT(steep))},
        {.shape = box_at(kw_vec(215, 199), 30, 6)}, // a kerb
        {.shape = box_at(kw_vec(240, 164), 70, 4), .one_way = true},
    };
    kw_compound *course = kw_compound_create(NULL, parts, KW_COUNT(parts), NULL);
    kw_define(world, COURSE, &(kw_kind_desc){.shape = kw_compound_shape(course), .group = SOLIDS});
    kw_compound_destroy(course);
}

static void define_walkers(kw_world *world) {
    define_course(world);
    define_hills(world, HILLS);
    kw_define(
        world, LIFT,
        &(kw_kind_desc){
            .shape = kw_rectangle(70, 6), .group = SOLIDS, .one_way = true, .update = lift_update});
    const kw_shape shapes[] = {kw_rectangle(10, 14), kw_circle(6),
                               kw_capsule(kw_vec(0, -3), kw_vec(0, 3), 5)};
    for (int32_t kind = BOX; kind <= CAPSULE; kind++) {
        kw_define(world, kind,
                  &(kw_kind_desc){.shape = shapes[kind - BOX],
                                  .motion = KW_MOTION_WALKING,
                                  .solids = SOLIDS,
                                  .hits = SOLIDS,
                                  .max_slope = kind == BALL ? 1 : 0,
                                  .step_up = kind == BOX ? 0 : 5,
                                  .snap_down = 5,
                                  .update = walker_update,
                                  .hit = note_contact});
    }
}

static void start_walkers(kw_world *world) {
    kw_spawn(world, COURSE, NULL);
    kw_spawn(world, HILLS, &(kw_spawn_desc){.pos = {10, -60}});
    kw_spawn(world, LIFT, &(kw_spawn_desc){.pos = {60, 160}, .vel = {0.5F, -0.6F}});
    const kw_spawn_desc places[] = {
        {.pos = {30, 190}, .hp = 2},   // before the gentle slope
        {.pos = {260, 190}, .hp = 3},  // before the steep one
        {.pos = {40, 140}, .hp = 1},   // above the lift
        {.pos = {265, 150}, .hp = -1}, // above the platform
        {.pos = {40, -40}, .hp = 1},   // above the hills
    };
    for (int32_t kind = BOX; kind <= CAPSULE; kind++) {
        for (size_t i = 0; i < KW_COUNT(places); i++) {
            kw_spawn(world, kind, &places[i]);
        }
    }
}

const sample_scene walkers_scene = {"walkers", 200, 37, define_walkers, start_walkers};
