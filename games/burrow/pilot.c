// The demo's player. It knows nothing of the levels: it runs right, and where something is in its
// way it tries a jump in its head, and waits until one would end well.
#include "game.h"

enum { FRAMES_A_LEAP = 3, MOST_LEAPS = 30, TITLE_FRAMES = 90, PARTNER_DELAY = 25 };

typedef struct landing {
    bool is_safe;
    kw_vec2 pos;
} landing;

// A little narrower and shorter than a rabbit, to leave a margin at ledges.
static kw_shape body(void) {
    return kw_shape_offset(kw_rectangle(4, 11), kw_vec(0, 2));
}

static bool is_near(const kw_world *world, uint32_t groups, kw_vec2 pos, kw_vec2 size) {
    return kw_count(world, kw_in_area(groups, kw_rectangle(size.x, size.y), pos)) > 0;
}

// Where a rabbit would come down if it kept this speed across, and nothing else moved.
static landing foresee(const kw_world *world, kw_vec2 pos, kw_vec2 vel) {
    for (int32_t leap = 0; leap < MOST_LEAPS; leap++) {
        const float rise = vel.y;
        vel.y = kw_min(vel.y + FRAMES_A_LEAP * GRAVITY, FALL_SPEED);
        const kw_vec2 across = {FRAMES_A_LEAP * vel.x, 0};
        const kw_vec2 down = {0, FRAMES_A_LEAP * (rise + vel.y) / 2};
        kw_contact met;
        pos.x += across.x * (kw_cast(world, GROUND, body(), pos, across, &met) ? met.time : 1);
        const bool is_stopped = kw_cast(world, GROUND | LIFTS, body(), pos, down, &met);
        pos.y += down.y * (is_stopped ? met.time : 1);
        if (is_near(world, HAZARDS, pos, kw_vec(14, TILE))) {
            break;
        }
        if (is_stopped && down.y > 0) {
            return (landing){true, pos};
        }
        vel.y = is_stopped ? 0 : vel.y;
    }
    return (landing){false, pos};
}

static uint32_t fly(const kw_world *world, const kw_task *rabbit) {
    const uint32_t held = rabbit->vel.y < 0 ? JUMP : 0;
    const float speeds[] = {RUN_SPEED, RUN_SPEED * 2 / 3, RUN_SPEED / 3, 0, -RUN_SPEED / 2};
    for (size_t i = 0; i < KW_COUNT(speeds); i++) {
        if (foresee(world, rabbit->pos, kw_vec(speeds[i], rabbit->vel.y)).is_safe) {
            return held | (rabbit->vel.x <= speeds[i] ? KW_RIGHT : KW_LEFT);
        }
    }
    return held | KW_RIGHT;
}

static bool has_good_jump(const kw_world *world, kw_vec2 pos) {
    const float shares[] = {0.85F, 0.65F, 0.45F}; // of its running speed
    for (size_t i = 0; i < KW_COUNT(shares); i++) {
        const landing jump = foresee(world, pos, kw_vec(RUN_SPEED * shares[i], -JUMP_SPEED));
        if (jump.is_safe && jump.pos.x > pos.x + TILE / 2.0F) {
            return true;
        }
    }
    return false;
}

// `caution` is how many pixels ahead it looks for enemies.
static uint32_t run(const kw_world *world, const kw_task *rabbit, float caution) {
    const kw_vec2 pos = rabbit->pos;
    const kw_vec2 toe = {pos.x + 4 + 4 * rabbit->vel.x, pos.y - TILE / 2.0F};
    const kw_vec2 ahead = {pos.x + caution / 2, pos.y};
    const bool is_at_edge =
        !kw_cast(world, GROUND | LIFTS, kw_point(), toe, kw_vec(0, 3 * TILE), NULL) ||
        is_near(world, HAZARDS, toe, kw_vec(TILE, 6 * TILE));
    const bool is_at_wall = (rabbit->blocked & KW_BLOCKED_RIGHT) != 0;
    const bool sees_foe = is_near(world, ENEMIES, ahead, kw_vec(caution, TILE));
    if (!is_at_edge && !is_at_wall && !sees_foe) {
        return KW_RIGHT;
    }
    if (has_good_jump(world, pos)) {
        return KW_RIGHT | JUMP;
    }
    if (is_at_edge) {
        return rabbit->vel.x > 0 ? KW_LEFT : 0;
    }
    return sees_foe ? JUMP : KW_RIGHT;
}

kw_input pilot_play(const kw_world *world, int32_t player) {
    const game_state *game = kw_globals_const(world);
    const kw_task *rabbit = kw_task_get_const(world, game->seats[player].rabbit);
    const uint32_t unless_held = kw_held(world, player, JUMP) ? ~(uint32_t)JUMP : ~0U;
    if (!game->seats[player].joined) {
        const bool joins = game->mode_frames > TITLE_FRAMES || game->mode == MODE_PLAY;
        return (kw_input){.buttons = joins ? JUMP & unless_held : 0};
    }
    if (!rabbit || rabbit->age < player * PARTNER_DELAY) {
        return (kw_input){0};
    }
    if (!stands(rabbit)) {
        return (kw_input){.buttons = fly(world, rabbit)};
    }
    // After each fall it tries another way.
    kw_random random = {kw_seed(world) + (uint64_t)game->falls};
    return (kw_input){.buttons =
                          run(world, rabbit, kw_random_float(&random, 22, 44)) & unless_held};
}
