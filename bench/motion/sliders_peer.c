// The usual platformer code: move across and then down, and stop at the first solid tile that the
// leading edge is in. It knows only boxes, and no speed above a tile a frame.
#include "sliders.h"

#define HALF_WIDTH (BODY_WIDTH / 2.0F)
#define HALF_HEIGHT (BODY_HEIGHT / 2.0F)
#define HAIR 0.01F // keeps an edge that touches a tile out of it

static inline int32_t tile_of(float coordinate) {
    return (int32_t)(coordinate * (1.0F / TILE));
}

static inline bool is_solid(const level *ground, int32_t column, int32_t row) {
    return ground->cells[row * ground->columns + column] != 0;
}

static inline void move_across(const level *ground, body *it, float move, float rebound) {
    it->pos.x += move;
    const int32_t column = tile_of(it->pos.x + (move > 0 ? HALF_WIDTH : -HALF_WIDTH));
    if (is_solid(ground, column, tile_of(it->pos.y - HALF_HEIGHT + HAIR)) ||
        is_solid(ground, column, tile_of(it->pos.y + HALF_HEIGHT - HAIR))) {
        const float touch =
            move > 0 ? (float)column * TILE - HALF_WIDTH : (float)(column + 1) * TILE + HALF_WIDTH;
        it->pos.x = touch + (touch - it->pos.x) * rebound;
        it->vel.x *= -rebound;
        it->blocked |= move > 0 ? KW_BLOCKED_RIGHT : KW_BLOCKED_LEFT;
    }
}

static inline void move_down(const level *ground, body *it, float rebound) {
    const float move = it->vel.y;
    it->pos.y += move;
    const int32_t row = tile_of(it->pos.y + (move > 0 ? HALF_HEIGHT : -HALF_HEIGHT));
    if (is_solid(ground, tile_of(it->pos.x - HALF_WIDTH + HAIR), row) ||
        is_solid(ground, tile_of(it->pos.x + HALF_WIDTH - HAIR), row)) {
        const float touch =
            move > 0 ? (float)row * TILE - HALF_HEIGHT : (float)(row + 1) * TILE + HALF_HEIGHT;
        it->pos.y = touch + (touch - it->pos.y) * rebound;
        it->vel.y *= -rebound;
        it->blocked |= move > 0 ? KW_BLOCKED_BELOW : KW_BLOCKED_ABOVE;
    }
}

// Whether feet that go from one height to another land on the platform of their stretch.
static inline bool is_on_platform(kw_vec2 platform, float x, float feet_before, float feet_after) {
    return feet_before <= platform.y && feet_after >= platform.y && x + HALF_WIDTH > platform.x &&
           x - HALF_WIDTH < platform.x + PLATFORM_WIDTH;
}

// Bodies are kept in the level's own space, so its scrolling only shifts those that are in the air.
static void step_on_moving_ground(sliders_peer *peer) {
    const int32_t frame = peer->frame;
    const float scroll = level_scroll(frame + 1) - level_scroll(frame);
    for (body *it = peer->bodies; it < peer->bodies + peer->count; it++) {
        const int32_t storey = tile_of(it->pos.y) / STOREY_ROWS;
        const int32_t stretch = tile_of(it->pos.x) / STRETCH_COLUMNS;
        const kw_vec2 before = level_platform(storey, stretch, frame);
        const kw_vec2 after = level_platform(storey, stretch, frame + 1);
        const float feet = it->pos.y + HALF_HEIGHT;
        float carry = -scroll;
        if (it->blocked & KW_BLOCKED_BELOW) {
            carry = is_on_platform(before, it->pos.x, feet, feet) ? after.x - before.x : 0;
        }
        body_think(&it->vel, &it->pace, frame + it->phase, it->blocked);
        it->blocked = 0;
        move_across(peer->ground, it, it->vel.x + carry, 0);
        if (is_on_platform(after, it->pos.x, feet, feet + it->vel.y)) {
            it->pos.y = after.y - HALF_HEIGHT;
            it->vel.y = 0;
            it->blocked |= KW_BLOCKED_BELOW;
        } else {
            move_down(peer->ground, it, 0);
        }
    }
}

static void step_bouncers(sliders_peer *peer) {
    for (body *it = peer->bodies; it < peer->bodies + peer->count; it++) {
        it->blocked = 0;
        move_across(peer->ground, it, it->vel.x, 1);
        move_down(peer->ground, it, 1);
    }
}

static void step_sliders(sliders_peer *peer) {
    for (body *it = peer->bodies; it < peer->bodies + peer->count; it++) {
        body_think(&it->vel, &it->pace, peer->frame + it->phase, it->blocked);
        it->blocked = 0;
        move_across(peer->ground, it, it->vel.x, 0);
        move_down(peer->ground, it, 0);
    }
}

void sliders_peer_step(sliders_peer *peer) {
    if (peer->scene->moves) {
        step_on_moving_ground(peer);
    } else if (peer->scene->motion == KW_MOTION_BOUNCING) {
        step_bouncers(peer);
    } else {
        step_sliders(peer);
    }
    peer->frame++;
}
