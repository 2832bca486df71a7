// The shots and islands of the horde scenes in plain C.
#include "plain.h"

#include <math.h>

// The cells around a box, by their first and last columns and rows.
typedef struct cell_range {
    int32_t left, top, right, bottom;
} cell_range;

static cell_range cells_around(const plain_horde *horde, kw_vec2 a, kw_vec2 b, float margin) {
    const float reach = margin + horde->largest_radius;
    return (cell_range){
        plain_cell(horde, kw_min(a.x, b.x) - reach), plain_cell(horde, kw_min(a.y, b.y) - reach),
        plain_cell(horde, kw_max(a.x, b.x) + reach), plain_cell(horde, kw_max(a.y, b.y) + reach)};
}

static void fire_ring(plain_horde *horde, kw_vec2 pos, int32_t count, float speed, int32_t frames) {
    const float first = horde_ring_angle(horde->frame);
    for (int32_t i = 0; i < count; i++) {
        const float angle = first + (float)i * (KW_TAU / (float)count);
        horde->shots[horde->shot_count++] =
            (plain_shot){pos, {speed * cosf(angle), speed * sinf(angle)}, frames};
    }
}

static void pierce(plain_horde *horde, const plain_shot *shot) {
    const cell_range range = cells_around(horde, shot->pos, shot->pos, HORDE_SHOT_RADIUS);
    int32_t hits = 0;
    for (int32_t row = range.top; row <= range.bottom; row++) {
        const int32_t *starts = horde->starts + (ptrdiff_t)row * horde->side;
        for (int32_t i = starts[range.left]; i < starts[range.right + 1]; i++) {
            const kw_vec2 apart = kw_vec_sub(horde->entries[i].pos, shot->pos);
            const float reach = horde->entries[i].radius + HORDE_SHOT_RADIUS;
            if (kw_vec_dot(apart, apart) < reach * reach) {
                hits++;
            }
        }
    }
    horde->hits += hits;
}

// When in the frame a shot that starts at `from` first touches an enemy; above 1 if it does not.
static float time_of_impact(kw_vec2 from, kw_vec2 vel, const plain_entry *enemy) {
    const kw_vec2 way = kw_vec_sub(enemy->pos, from);
    const float reach = enemy->radius + HORDE_SHOT_RADIUS;
    const float clearance = kw_vec_dot(way, way) - reach * reach;
    const float ahead = kw_vec_dot(way, vel);
    const float room = ahead * ahead - kw_vec_dot(vel, vel) * clearance;
    if (clearance < 0) {
        return 0;
    }
    return ahead > 0 && room > 0 ? (ahead - sqrtf(room)) / kw_vec_dot(vel, vel) : INFINITY;
}

static bool strike(plain_horde *horde, const plain_shot *shot) {
    const kw_vec2 from = kw_vec_sub(shot->pos, shot->vel);
    const cell_range range = cells_around(horde, from, shot->pos, HORDE_SHOT_RADIUS);
    float first = INFINITY;
    for (int32_t row = range.top; row <= range.bottom; row++) {
        const int32_t *starts = horde->starts + (ptrdiff_t)row * horde->side;
        for (int32_t i = starts[range.left]; i < starts[range.right + 1]; i++) {
            first = kw_min(first, time_of_impact(from, shot->vel, &horde->entries[i]));
        }
    }
    horde->hits += first <= 1;
    return first <= 1;
}

static void move_shots(plain_horde *horde) {
    for (int32_t i = 0; i < horde->shot_count;) {
        plain_shot *shot = &horde->shots[i];
        shot->pos = kw_vec_add(shot->pos, shot->vel);
        bool ends = --shot->frames_left == 0;
        if (!ends && horde->scene.hazard == HORDE_SWEPT_SHOTS) {
            ends = strike(horde, shot);
        } else if (!ends) {
            pierce(horde, shot);
        }
        if (ends) {
            *shot = horde->shots[--horde->shot_count];
        } else {
            i++;
        }
    }
}

static int32_t tile_at(float coordinate) {
    return (int32_t)kw_clamp(coordinate / HORDE_TILE_SIZE, 0, HORDE_ISLAND_TILES - 1);
}

static float gap_to_tile(float coordinate, int32_t tile) {
    const float low = (float)(tile * HORDE_TILE_SIZE);
    return coordinate - kw_clamp(coordinate, low, low + HORDE_TILE_SIZE);
}

// `pos` is from the island's corner.
static bool touches_island(const plain_horde *horde, kw_vec2 pos, float radius) {
    for (int32_t row = tile_at(pos.y - radius); row <= tile_at(pos.y + radius); row++) {
        for (int32_t column = tile_at(pos.x - radius); column <= tile_at(pos.x + radius);
             column++) {
            const kw_vec2 gap = {gap_to_tile(pos.x, column), gap_to_tile(pos.y, row)};
            if (horde->island[row * HORDE_ISLAND_TILES + column] &&
                kw_vec_dot(gap, gap) < radius * radius) {
                return true;
            }
        }
    }
    return false;
}

static void drift(plain_horde *horde, int32_t island) {
    const float size = HORDE_ISLAND_TILES * HORDE_TILE_SIZE;
    const kw_vec2 corner = horde_island_pos(&horde->scene, island, horde->frame);
    const cell_range range = cells_around(horde, corner, kw_vec_add(corner, kw_vec(size, size)), 0);
    for (int32_t row = range.top; row <= range.bottom; row++) {
        const int32_t *starts = horde->starts + (ptrdiff_t)row * horde->side;
        for (int32_t i = starts[range.left]; i < starts[range.right + 1]; i++) {
            const plain_entry *enemy = &horde->entries[i];
            horde->hits += touches_island(horde, kw_vec_sub(enemy->pos, corner), enemy->radius);
        }
    }
}

void plain_hazards_step(plain_horde *horde, kw_vec2 player) {
    if (horde->scene.hazard == HORDE_PIERCING_SHOTS) {
        fire_ring(horde, player, HORDE_PIERCING_RING, HORDE_PIERCING_SPEED,
                  HORDE_PIERCING_LIFETIME);
    } else if (horde->scene.hazard == HORDE_SWEPT_SHOTS) {
        fire_ring(horde, player, HORDE_SWEPT_RING, HORDE_SWEPT_SPEED, HORDE_SWEPT_LIFETIME);
    } else {
        for (int32_t i = 0; i < HORDE_ISLAND_COUNT; i++) {
            drift(horde, i);
        }
    }
    move_shots(horde);
}
