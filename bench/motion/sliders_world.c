#include "sliders.h"

#include <kowaza/collide.h>

enum { GROUND, PLATFORM, BODY }; // kinds
enum { SOLIDS = 1, BODIES = 2 }; // groups

KW_STATE(body_state, {
    float pace;
    int32_t phase;
});

KW_STATE(platform_state, { int32_t storey, stretch; });

static void update_body(kw_world *world, kw_task *task) {
    (void)world;
    body_state *state = kw_task_state(task);
    body_think(&task->vel, &state->pace, task->age + state->phase, task->blocked);
}

static void scroll(kw_world *world, kw_task *ground) {
    (void)world;
    ground->pos.x = level_scroll(ground->age + 1);
}

static void swing(kw_world *world, kw_task *platform) {
    (void)world;
    const platform_state *state = kw_task_state(platform);
    platform->pos = level_platform(state->storey, state->stretch, platform->age + 1);
    platform->pos.x += level_scroll(platform->age + 1);
}

static kw_shape body_shape(body_type type) {
    const float radius = BODY_WIDTH / 2.0F;
    const kw_vec2 to_end = {0, BODY_HEIGHT / 2.0F - radius};
    if (type == BODY_CAPSULE) {
        return kw_capsule(kw_vec_scale(to_end, -1), to_end, radius);
    }
    return type == BODY_CIRCLE ? kw_circle(radius) : kw_rectangle(BODY_WIDTH, BODY_HEIGHT);
}

static void define_ground(kw_world *world, const sliders_scene *scene, const level *ground) {
    const kw_tiles tiles = {.cells = ground->cells,
                            .columns = ground->columns,
                            .rows = LEVEL_ROWS,
                            .tile_size = {TILE, TILE}};
    kw_kind_desc desc = {.terrain = scene->ground != GROUND_BLOCKS,
                         .shape = kw_tiles_shape(&tiles),
                         .group = SOLIDS,
                         .update = scene->moves ? scroll : NULL};
    kw_mask *mask = NULL;
    if (scene->ground == GROUND_BLOCKS) {
        desc.shape = kw_rectangle(TILE, TILE);
    } else if (scene->ground == GROUND_MASK) {
        mask = kw_mask_create_blank(NULL, ground->columns * TILE, LEVEL_ROWS * TILE, NULL);
        if (mask) {
            kw_mask_fill(mask, &desc.shape, kw_vec(0, 0));
        }
        desc.shape = kw_mask_shape(mask); // without a mask, the world will not start
    }
    kw_define(world, GROUND, &desc);
    kw_mask_destroy(mask);
}

static void define(kw_world *world, const sliders_scene *scene, const level *ground) {
    static const uint8_t plank = 1;
    static const uint8_t flags[KW_TILE_VALUES] = {KW_TILE_EMPTY, KW_TILE_ONE_WAY};
    const kw_tiles platform = {
        .cells = &plank, .columns = 1, .rows = 1, .tile_size = {PLATFORM_WIDTH, 4}, .flags = flags};
    define_ground(world, scene, ground);
    kw_define(world, PLATFORM,
              &(kw_kind_desc){.shape = kw_tiles_shape(&platform),
                              .group = SOLIDS,
                              .state_size = sizeof(platform_state),
                              .update = swing});
    kw_define(world, BODY,
              &(kw_kind_desc){.shape = body_shape(scene->body),
                              .group = BODIES,
                              .motion = scene->motion,
                              .solids = SOLIDS,
                              .state_size = sizeof(body_state),
                              .update = scene->motion == KW_MOTION_BOUNCING ? NULL : update_body});
}

static void spawn_ground(kw_world *world, const sliders_scene *scene, const level *ground) {
    if (scene->ground != GROUND_BLOCKS) {
        kw_spawn(world, GROUND, NULL);
    }
    for (int32_t row = 0; scene->ground == GROUND_BLOCKS && row < LEVEL_ROWS; row++) {
        for (int32_t column = 0; column < ground->columns; column++) {
            const kw_vec2 centre = {(column + 0.5F) * TILE, (row + 0.5F) * TILE};
            if (ground->cells[row * ground->columns + column] != 0) {
                kw_spawn(world, GROUND, &(kw_spawn_desc){.pos = centre});
            }
        }
    }
    for (int32_t i = 0; scene->moves && i < STOREYS * ground->stretches; i++) {
        const platform_state state = {i % STOREYS, i / STOREYS};
        kw_spawn(world, PLATFORM,
                 &(kw_spawn_desc){.pos = level_platform(state.storey, state.stretch, 0),
                                  .state = &state});
    }
}

kw_world *sliders_world_create(const sliders_peer *like, kw_id *ids, kw_error *error) {
    const level *ground = like->ground;
    const int32_t most_solids = like->scene->ground == GROUND_BLOCKS
                                    ? ground->columns * LEVEL_ROWS / 4
                                    : 1 + STOREYS * ground->stretches;
    kw_world *world =
        kw_world_create(&(kw_world_desc){.task_capacity = like->count + most_solids}, error);
    if (!world) {
        return NULL;
    }
    define(world, like->scene, ground);
    if (!kw_world_start(world, 1, NULL, error)) {
        kw_world_destroy(world);
        return NULL;
    }
    spawn_ground(world, like->scene, ground);
    for (int32_t i = 0; i < like->count; i++) {
        const body *it = &like->bodies[i];
        const body_state state = {it->pace, it->phase};
        ids[i] = kw_spawn(world, BODY,
                          &(kw_spawn_desc){.pos = it->pos, .vel = it->vel, .state = &state});
    }
    return world;
}

body sliders_world_body(const kw_world *world, kw_id id) {
    const kw_task *task = kw_task_get_const(world, id);
    const body_state *state = kw_task_state_const(task);
    return (body){task->pos, task->vel, state->pace, state->phase, task->blocked};
}
