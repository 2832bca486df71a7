// Changing the speed and heading of bullets, as a timeline's steps do. This is plain C without
// branches, which the compiler vectorises for the file that includes it.
#include "base/series.h"

#include <math.h>

// 1, or -1 for a bullet that backs away from its heading.
KWI_INLINE float direction_of(uint32_t tag) {
    return (tag & KWI_TAG_REVERSED) != 0 ? -1.0F : 1.0F;
}

// A velocity whose length can be divided by. One that a game has zeroed faces right.
KWI_INLINE kw_vec2 with_heading(float vx, float vy) {
    const bool has_none = vx * vx + vy * vy < FLT_MIN;
    return kw_vec(has_none ? KWI_RESTING_SPEED : vx, has_none ? 0 : vy);
}

static void change_speeds(float *restrict vx, float *restrict vy, uint32_t *restrict tags,
                          size_t count, float keep, float gain) {
    for (size_t i = 0; i < count; i++) {
        const kw_vec2 vel = with_heading(vx[i], vy[i]);
        const float speed = direction_of(tags[i]) * sqrtf(kw_vec_dot(vel, vel));
        const float wanted = speed * keep + gain;
        const float kept = fabsf(wanted) < KWI_RESTING_SPEED ? KWI_RESTING_SPEED : wanted;
        // Dividing first makes a speed along an axis exact.
        vx[i] = vel.x / speed * kept;
        vy[i] = vel.y / speed * kept;
        tags[i] = (tags[i] & ~KWI_TAG_REVERSED) | (kept < 0 ? KWI_TAG_REVERSED : 0);
    }
}

static void change_speed(const kwi_swarm_columns *rows, uint32_t count, float keep, float gain) {
    change_speeds(rows->vx, rows->vy, rows->tags, count, keep, gain);
}

KWI_INLINE kw_vec2 rotated(kw_vec2 v, kw_vec2 rotation) {
    return kw_vec(v.x * rotation.x - v.y * rotation.y, v.x * rotation.y + v.y * rotation.x);
}

static void rotate_velocities(float *restrict vx, float *restrict vy, size_t count,
                              kw_vec2 rotation) {
    for (size_t i = 0; i < count; i++) {
        const kw_vec2 vel = rotated(kw_vec(vx[i], vy[i]), rotation);
        vx[i] = vel.x;
        vy[i] = vel.y;
    }
}

static void turn_by(const kwi_swarm_columns *rows, uint32_t count, kw_vec2 rotation) {
    rotate_velocities(rows->vx, rows->vy, count, rotation);
}

// The angle of (x, y), to about 0.00001 radians. The last frame of a turn does not use it, so its
// errors do not stay.
KWI_INLINE float rough_angle(float x, float y) {
    const float tan_sixteenth_turn = 0.41421356F;
    const float ratio = kw_min(fabsf(x), fabsf(y)) / kw_max(fabsf(x), fabsf(y));
    const bool shifted = ratio > tan_sixteenth_turn;
    const float t = shifted ? (ratio - 1) / (ratio + 1) : ratio;
    const float square = t * t;
    const float last_terms = 1.0F / 5 - square * (1.0F / 7 - square / 9);
    const float series = t * (1 - square * (1.0F / 3 - square * last_terms));
    const float in_octant = series + (shifted ? KW_PI / 4 : 0);
    const float in_quadrant = fabsf(y) > fabsf(x) ? KW_PI / 2 - in_octant : in_octant;
    const float in_half = x < 0 ? KW_PI - in_quadrant : in_quadrant;
    return y < 0 ? -in_half : in_half;
}

KWI_INLINE void turn_velocities(const kwi_swarm_columns *columns, size_t count, kwi_turn turn,
                                bool all_the_way) {
    const kwi_swarm_columns rows = *columns;
    KWI_INDEPENDENT
    for (size_t i = 0; i < count; i++) {
        const kw_vec2 vel = with_heading(rows.vx[i], rows.vy[i]);
        const kw_vec2 to_point = kw_vec(turn.point.x - rows.x[i], turn.point.y - rows.y[i]);
        const kw_vec2 heading = rotated(turn.aims ? to_point : kw_vec(1, 0), turn.rotation);
        const kw_vec2 way = kw_vec_scale(heading, direction_of(rows.tags[i]));
        const float way_squared = kw_vec_dot(way, way);
        kw_vec2 turned;
        if (all_the_way) {
            turned = kw_vec_scale(way, sqrtf(kw_vec_dot(vel, vel)) / sqrtf(way_squared));
        } else {
            const float angle = rough_angle(kw_vec_dot(vel, way), vel.x * way.y - vel.y * way.x);
            const float part = angle * turn.share;
            turned =
                rotated(vel, kwi_unit_vector(fabsf(part) < KWI_LARGEST_DIRECT_ANGLE ? part : 0));
        }
        // A bullet that is on the point keeps its heading.
        const bool has_way = way_squared >= FLT_MIN;
        rows.vx[i] = has_way ? turned.x : vel.x;
        rows.vy[i] = has_way ? turned.y : vel.y;
    }
}

static void turn_to(const kwi_swarm_columns *rows, uint32_t count, const kwi_turn *turn) {
    if (turn->share == 1) {
        turn_velocities(rows, count, *turn, true);
    } else {
        turn_velocities(rows, count, *turn, false);
    }
}

KWI_INLINE uint64_t half_word_leaving(const kwi_swarm_columns *rows, size_t first, kwi_box box) {
    uint32_t staying = 0;
    FOR_ALL_LANES
    for (uint32_t i = 0; i < HALF_WORD; i += LANES) {
        const lanes x = add(load(rows->x + first + i), load(rows->vx + first + i));
        const lanes y = add(load(rows->y + first + i), load(rows->vy + first + i));
        staying |= bits_at(to_bits(within(box, x, y)), i);
    }
    return (uint32_t)~staying;
}

static uint64_t rows_leaving(const kwi_swarm_columns *rows, uint32_t word, kwi_box box) {
    const size_t first = (size_t)word * KWI_WORD_BITS;
    return half_word_leaving(rows, first, box) | half_word_leaving(rows, first + HALF_WORD, box)
                                                     << HALF_WORD;
}
