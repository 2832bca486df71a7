// The demo's pilot. It sees only the world, and answers with buttons, as a player does: it weighs
// each way that it could fly by the danger there and the distance to what it wants.
#include "game.h"

enum { HORIZON = 20, GLANCE = 4, WAY_COUNT = 17 }; // frames, frames, and 8 ways at 2 speeds or none

#define SIGHT 150.f      // pixels
#define MARGIN 9.f       // pixels that it likes to keep from a bullet's edge
#define PANIC 450.f      // danger at which it bombs
#define COLLISION 1000.f // the danger of a sure hit, now

typedef struct way {
    uint32_t buttons;
    kw_vec2 vel;
    float danger;
} way;

typedef struct plan {
    kw_vec2 goal;
    uint32_t buttons;
} plan;

static void list_ways(way ways[WAY_COUNT], kw_vec2 pos, bool is_beaming) {
    static const uint32_t compass[] = {KW_RIGHT, KW_RIGHT | KW_DOWN, KW_DOWN, KW_DOWN | KW_LEFT,
                                       KW_LEFT,  KW_LEFT | KW_UP,    KW_UP,   KW_UP | KW_RIGHT};
    ways[0] = (way){.buttons = SLOW};
    for (int32_t i = 1; i < WAY_COUNT; i++) {
        const bool is_slow = i <= 8;
        const float speed = is_slow || is_beaming ? SHIP_SLOW_SPEED : SHIP_SPEED;
        const kw_vec2 reach = kw_polar(speed * GLANCE, KW_TAU * (i % 8) / 8);
        const kw_vec2 move = kw_vec_sub(ship_keep_in_field(kw_vec_add(pos, reach)), pos);
        ways[i] = (way){.buttons = compass[i % 8] | (is_slow ? SLOW : 0),
                        .vel = kw_vec_scale(move, 1.f / GLANCE)};
    }
}

// By how near a bullet comes, and how soon.
static float danger_of_bullet(kw_vec2 offset, kw_vec2 closing, float radius) {
    const float speed_squared = kw_max(kw_vec_dot(closing, closing), 0.01f);
    const float time = kw_clamp(-kw_vec_dot(offset, closing) / speed_squared, 1, HORIZON);
    const kw_vec2 nearest = kw_vec_add(offset, kw_vec_scale(closing, time));
    const float gap = kw_vec_length(nearest) - radius - SHIP_RADIUS;
    const float closeness = kw_clamp(1 - gap / MARGIN, 0, 1);
    return COLLISION * closeness * closeness * closeness / time;
}

static void weigh_bullets(const kw_world *world, kw_vec2 pos, way ways[WAY_COUNT]) {
    kw_selection nearby = kw_in_area(BULLETS, kw_circle(SIGHT), pos);
    for (kw_bullets_const run; kw_next_bullets_const(world, &nearby, &run);) {
        const float radius = run.volley->kind == GLOBE ? 7 : 3.5f;
        for (int32_t i = 0; i < run.count; i++) {
            const kw_vec2 offset = {run.x[i] - pos.x, run.y[i] - pos.y};
            const kw_vec2 vel = kw_vec_scale(kw_vec(run.vx[i], run.vy[i]), run.time_scale);
            for (way *w = ways; w < ways + WAY_COUNT; w++) {
                w->danger += danger_of_bullet(offset, kw_vec_sub(vel, w->vel), radius);
            }
        }
    }
}

static void weigh_task(const kw_world *world, const kw_task *task, kw_vec2 pos,
                       way ways[WAY_COUNT]) {
    const kw_shape shape = kw_task_shape(world, task);
    const kw_shape sight = kw_circle(SIGHT);
    if (!kw_shape_overlaps(&sight, pos, &shape, task->pos)) {
        return;
    }
    const kw_vec2 vel = kw_vec_sub(task->pos, kw_task_previous_pos(task));
    const float urgency = task->kind == LASER && !task->group ? 0.3f : 1;
    for (way *w = ways; w < ways + WAY_COUNT; w++) {
        for (int32_t time = 2; time <= HORIZON; time += GLANCE) {
            const kw_shape body = kw_circle(SHIP_RADIUS + 3 + time * 0.5f);
            const kw_vec2 ahead = kw_vec_add(pos, kw_vec_scale(kw_vec_sub(w->vel, vel), time));
            if (kw_shape_overlaps(&body, ahead, &shape, task->pos)) {
                w->danger += urgency * COLLISION / (2 * time);
            }
        }
    }
}

static void weigh_tasks(const kw_world *world, kw_selection tasks, kw_vec2 pos,
                        way ways[WAY_COUNT]) {
    for (const kw_task *task; (task = kw_next_task_const(world, &tasks));) {
        weigh_task(world, task, pos, ways);
    }
}

// The leftmost task of `groups` between two lines, or NULL.
static const kw_task *first_between(const kw_world *world, uint32_t groups, float left,
                                    float right) {
    const kw_task *first = NULL;
    kw_selection tasks = kw_in_groups(groups);
    for (const kw_task *task; (task = kw_next_task_const(world, &tasks));) {
        if (task->pos.x > left && task->pos.x < (first ? first->pos.x : right)) {
            first = task;
        }
    }
    return first;
}

static plan choose_plan(const kw_world *world, kw_vec2 pos) {
    kw_contact wall;
    if (kw_cast(world, WALLS, kw_circle(6), pos, kw_vec(110, 0), &wall)) {
        return (plan){{90, kw_approach(pos.y, FIELD_HEIGHT / 2.f, 10)}, SHOOT};
    }
    const kw_task *captive = first_between(world, CAPTIVES, 50, 350);
    if (captive) {
        const kw_vec2 offset = kw_vec_sub(captive->pos, pos);
        const bool is_above = kw_abs(offset.x) < BEAM_WIDTH / 2.f && offset.y < BEAM_LENGTH;
        const float height = is_above ? kw_min(pos.y, captive->pos.y - 20) : captive->pos.y - 80;
        return (plan){{captive->pos.x - 10, height}, is_above ? BEAM : SHOOT};
    }
    const kw_task *enemy = first_between(world, ENEMIES, pos.x + 40, FIELD_WIDTH);
    return (plan){{130, enemy ? enemy->pos.y : FIELD_HEIGHT / 2.f}, SHOOT};
}

kw_input pilot_fly(const kw_world *world, int32_t player) {
    const game_state *game = kw_globals_const(world);
    const kw_task *ship = kw_task_get_const(world, game->ship);
    const ship_state *state = kw_task_state_const(ship);
    const plan chosen = choose_plan(world, ship->pos);
    way ways[WAY_COUNT];
    list_ways(ways, ship->pos, chosen.buttons == BEAM);
    weigh_bullets(world, ship->pos, ways);
    weigh_tasks(world, kw_in_groups(ENEMIES | WALLS), ship->pos, ways);
    weigh_tasks(world, kw_of_kind(LASER), ship->pos, ways);
    weigh_tasks(world, kw_of_kind(SERPENT), ship->pos, ways);

    const way *best = ways;
    float lowest_cost = 0;
    for (const way *w = ways; w < ways + WAY_COUNT; w++) {
        const kw_vec2 ahead = kw_vec_add(ship->pos, kw_vec_scale(w->vel, GLANCE));
        const float cost = w->danger + 0.5f * kw_vec_distance(ahead, chosen.goal);
        if (w == ways || cost < lowest_cost) {
            best = w;
            lowest_cost = cost;
        }
    }
    const bool bombs = best->danger > PANIC && state->shield == 0 && !kw_held(world, player, BOMB);
    return (kw_input){.buttons = best->buttons | chosen.buttons | (bombs ? BOMB : 0)};
}
