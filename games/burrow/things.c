// All that the maps place: the ground, lifts, items and enemies.
#include "game.h"

enum { SQUASH_FRAMES = 10, SPIT_WARNING = 30 };

void define_with_sprite(kw_world *world, int32_t kind, kw_kind_desc desc) {
    desc.sprite = "things.png";
    desc.frame_width = desc.frame_height = TILE;
    kw_define(world, kind, &desc);
}

void scatter_sparks(kw_world *world, kw_vec2 pos, uint32_t rgb) {
    kw_emit(world, SPARK,
            &(kw_emit_desc){.pos = pos,
                            .count = 8,
                            .ring = true,
                            .speed = 1.4F,
                            .speed_jitter = 0.5F,
                            .steering.drag = 0.08F,
                            .tint = kw_rgb(rgb)});
}

void leave_ghost(kw_world *world, const kw_task *task, int32_t frame, kw_flip flip) {
    kw_spawn(
        world, GHOST,
        &(kw_spawn_desc){
            .pos = task->pos, .vel = {0, -3}, .frame = frame, .flip = flip, .tint = task->tint});
}

static void update_ghost(kw_world *world, kw_task *ghost) {
    (void)world;
    fall(ghost);
}

static float setting(const kw_world *world, const kw_task *task, const char *name, float usual) {
    return kw_property_float(kw_task_object(world, task)->properties, name, usual);
}

// Lifts and bees are polylines in Tiled. They go from the first point to the last and back, in
// `period` frames, and slow down at each end.
static void follow_path(kw_world *world, kw_task *task) {
    const kw_map_object *path = kw_task_object(world, task);
    if (path->point_count < 2) {
        return;
    }
    const float period = kw_max(setting(world, task, "period", 300), 1);
    const int32_t last = path->point_count - 1;
    const float along = (float)last * (1 - kw_cos(KW_TAU * (float)task->age / period)) / 2;
    const int32_t link = kw_floor(along) < last ? kw_floor(along) : last - 1;
    const kw_vec2 pos =
        kw_vec_lerp(path->points[link], path->points[link + 1], along - (float)link);
    if (task->age == 0) {
        kw_task_teleport(world, task, pos);
    }
    task->vel = kw_vec_sub(pos, task->pos);
}

static void update_bee(kw_world *world, kw_task *bee) {
    follow_path(world, bee);
    bee->flip = bee->vel.x < 0 ? KW_FLIP_X : KW_FLIP_NONE;
}

// It turns round at walls, thorns and ledges.
static void update_beetle(kw_world *world, kw_task *beetle) {
    const kw_vec2 ahead = {beetle->pos.x + facing(beetle) * TILE / 2, beetle->pos.y - TILE / 2.0F};
    const kw_vec2 down = {0, 2 * TILE};
    kw_contact below;
    const bool has_way_on =
        kw_cast(world, GROUND | HAZARDS, kw_point(), ahead, down, &below) && below.group == GROUND;
    const uint32_t wall = facing(beetle) > 0 ? KW_BLOCKED_RIGHT : KW_BLOCKED_LEFT;
    if (stands(beetle) && (!has_way_on || (beetle->blocked & wall))) {
        beetle->flip ^= KW_FLIP_X;
    }
    beetle->vel.x = facing(beetle) * setting(world, beetle, "speed", 0.45F);
    fall(beetle);
    // It leans with the ground.
    const kw_vec2 normal = kw_walker_ground(world, beetle).normal;
    beetle->angle =
        kw_approach(beetle->angle, stands(beetle) ? kw_atan2(normal.x, -normal.y) : 0, 0.1F);
}

static void update_spitter(kw_world *world, kw_task *spitter) {
    KW_BEGIN(spitter);
    for (;;) {
        KW_WAIT(spitter, kw_round(setting(world, spitter, "period", 170)) - SPIT_WARNING);
        spitter->frame = 1;
        KW_WAIT(spitter, SPIT_WARNING);
        spitter->frame = 0;
        if (kw_rect_contains(kw_camera(world), spitter->pos)) {
            kw_emit(world, SEED,
                    &(kw_emit_desc){.pos = spitter->pos,
                                    .count = 2,
                                    .angle = -KW_PI / 2,
                                    .spread = 0.6F,
                                    .speed = 2.8F,
                                    .steering.accel = {0, 0.08F}});
            kw_play(world, "spit.wav", NULL);
        }
    }
    KW_END(spitter);
}

// A rabbit that touches it sets its age to 0.
static void update_mushroom(kw_world *world, kw_task *mushroom) {
    (void)world;
    mushroom->frame = mushroom->age < SQUASH_FRAMES;
}

static kw_shape on_floor(float width, float height) {
    return kw_shape_offset(kw_rectangle(width, height), kw_vec(0, (TILE - height) / 2));
}

static void define_scenery(kw_world *world) {
    kw_define(world, SOLID, &(kw_kind_desc){.name = "solid", .group = GROUND});
    kw_define(world, THORNS, &(kw_kind_desc){.name = "thorns", .group = HAZARDS});
    kw_define(world, LIFT,
              &(kw_kind_desc){.name = "lift",
                              .shape = kw_rectangle(3 * TILE, TILE / 2.0F),
                              .group = LIFTS,
                              .one_way = true,
                              .update = follow_path,
                              .sprite = "lift.png"});
    kw_define(world, SPARK,
              &(kw_kind_desc){.name = "spark",
                              .swarm = true,
                              .looks = true,
                              .capacity = 256,
                              .lifetime = 24,
                              .fade_out = 16,
                              .shape = kw_rectangle(2, 2),
                              .color = kw_rgb(0xFFFFFF),
                              .layer = 3});
    define_with_sprite(
        world, GHOST,
        (kw_kind_desc){
            .name = "ghost", .looks = true, .lifetime = 80, .update = update_ghost, .layer = 3});
}

static void define_items(kw_world *world) {
    kw_define(world, HOME,
              &(kw_kind_desc){.name = "home",
                              .shape = kw_rectangle(8, 2 * TILE),
                              .group = ITEMS,
                              .sprite = "home.png"});
    define_with_sprite(world, CARROT,
                       (kw_kind_desc){.name = "carrot",
                                      .shape = kw_circle(7),
                                      .group = ITEMS,
                                      .animation.first = FRAME_CARROT});
    define_with_sprite(world, MUSHROOM,
                       (kw_kind_desc){.name = "mushroom",
                                      .shape = on_floor(16, 10),
                                      .group = ITEMS,
                                      .update = update_mushroom,
                                      .animation.first = FRAME_MUSHROOM});
    // It is tall, so that no jump misses it.
    define_with_sprite(world, LANTERN,
                       (kw_kind_desc){.name = "lantern",
                                      .shape = on_floor(8, 6 * TILE),
                                      .group = ITEMS,
                                      .animation.first = FRAME_LANTERN});
}

static void define_enemies(kw_world *world) {
    define_with_sprite(
        world, BEETLE,
        (kw_kind_desc){.name = "beetle",
                       .shape = kw_shape_offset(kw_circle(5), kw_vec(0, 3)),
                       .motion = KW_MOTION_WALKING,
                       .solids = GROUND,
                       .group = ENEMIES,
                       .update = update_beetle,
                       .animation = {.first = FRAME_BEETLE, .count = 2, .hold = 10}});
    define_with_sprite(world, BEE,
                       (kw_kind_desc){.name = "bee",
                                      .shape = kw_circle(4),
                                      .group = ENEMIES,
                                      .update = update_bee,
                                      .animation = {.first = FRAME_BEE, .count = 2, .hold = 3}});
    define_with_sprite(world, SPITTER,
                       (kw_kind_desc){.name = "spitter",
                                      .shape = on_floor(8, 12),
                                      .group = ENEMIES,
                                      .update = update_spitter,
                                      .animation.first = FRAME_SPITTER});
    define_with_sprite(world, SEED,
                       (kw_kind_desc){.name = "seed",
                                      .swarm = true,
                                      .capacity = 64,
                                      .shape = kw_circle(2),
                                      .group = SEEDS,
                                      .solids = GROUND,
                                      .animation.first = FRAME_SEED});
}

void define_things(kw_world *world) {
    define_scenery(world);
    define_items(world);
    define_enemies(world);
}
