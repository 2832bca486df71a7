// Steering, and moving at a rate other than the normal one.
#include <math.h>

// A velocity whose squared length is below this has stopped: its direction can no longer be
// trusted.
#define STOPPED_SQUARED 0x1p-96F

enum { MIXES = 2 * KWI_STAGE_SPEED }; // of the stages but homing

// Where the values of some rows are. When they are `alike`, each pointer is to a single float.
typedef struct steer_values {
    const float *at[KWI_STEER_VALUES];
    bool alike;
} steer_values;

KWI_INLINE lanes value_of(const steer_values *values, kwi_steer_value which, size_t row) {
    return values->alike ? splat(*values->at[which]) : load(values->at[which] + row);
}

KWI_INLINE const float *values_from(const kwi_steer *steer, kwi_steer_value which, uint32_t row) {
    return steer->columns[which] ? steer->columns[which] + row : steer->blocks[which];
}

typedef struct lanes_vector {
    lanes x, y;
} lanes_vector;

// All of steering that comes before thrust and the limits of speed.
KWI_INLINE lanes_vector push(const kwi_swarm_columns *rows, size_t row, lanes_vector old,
                             const steer_values *values, uint32_t stages) {
    lanes_vector v = old;
    if (stages & KWI_STAGE_ROTATE) {
        const lanes keep = value_of(values, KWI_STEER_KEEP, row);
        const lanes turn = value_of(values, KWI_STEER_TURN, row);
        v.x = subtract(multiply(keep, old.x), multiply(turn, old.y));
        v.y = add(multiply(keep, old.y), multiply(turn, old.x));
    }
    if (stages & KWI_STAGE_ATTRACT) {
        const lanes attraction = value_of(values, KWI_STEER_ATTRACTION, row);
        const lanes to_x = subtract(value_of(values, KWI_STEER_TARGET_X, row), load(rows->x + row));
        const lanes to_y = subtract(value_of(values, KWI_STEER_TARGET_Y, row), load(rows->y + row));
        v.x = add(v.x, multiply(attraction, to_x));
        v.y = add(v.y, multiply(attraction, to_y));
    }
    // An idle stage can change the sign of a zero. Adding `accel`, which is never -0, undoes that.
    return (lanes_vector){add(v.x, value_of(values, KWI_STEER_ACCEL_X, row)),
                          add(v.y, value_of(values, KWI_STEER_ACCEL_Y, row))};
}

// A bullet that has stopped keeps its heading, as its old velocity made very small.
KWI_INLINE lanes_vector keep_heading(lanes_vector v, lanes_vector old, truths stopped) {
    const float small_squared = 0x1p-40F;
    const float shrink = 0x1p-24F; // takes any speed above the small one to above the stopped one
    const truths is_small = at_most(squared_length(old.x, old.y), splat(small_squared));
    const lanes factor = choose(is_small, splat(1), splat(shrink));
    return (lanes_vector){choose(stopped, add(multiply(old.x, factor), splat(0)), v.x),
                          choose(stopped, add(multiply(old.y, factor), splat(0)), v.y)};
}

// Steers the rows from `begin` up to `end`, but for their speed. If that is to change, it is left
// in `speeds`, as NaN for a row that must be left alone.
KWI_INLINE void push_rows(const kwi_swarm_columns *rows, size_t begin, size_t end,
                          const steer_values *values, uint32_t stages, float *speeds) {
    KWI_INDEPENDENT
    for (size_t row = begin; row < end; row += LANES) {
        const lanes_vector old = {load(rows->vx + row), load(rows->vy + row)};
        lanes_vector v = push(rows, row, old, values, stages);
        lanes squared = squared_length(v.x, v.y);
        const truths stopped = below(squared, splat(STOPPED_SQUARED));
        if (may_be_any(stopped)) {
            v = keep_heading(v, old, stopped);
            squared = squared_length(v.x, v.y);
            squared = choose(below(splat(0), squared), squared, splat(NAN));
        }
        if (!values->alike) {
            const truths active = both(movable(rows->tags + row, (uint32_t)(end - row)),
                                       below(splat(0), value_of(values, KWI_STEER_ENABLED, row)));
            v = (lanes_vector){choose(active, v.x, old.x), choose(active, v.y, old.y)};
            squared = choose(active, squared, splat(NAN));
        }
        store(rows->vx + row, v.x);
        store(rows->vy + row, v.y);
        if (stages & KWI_STAGE_SPEED) {
            store(speeds + (row - begin), root(squared));
        }
    }
}

KWI_INLINE void limit_speeds(const kwi_swarm_columns *rows, size_t begin, size_t end,
                             const steer_values *values, const float *speeds) {
    KWI_INDEPENDENT
    for (size_t row = begin; row < end; row += LANES) {
        const lanes speed = load(speeds + (row - begin));
        const lanes thrusted = add(speed, value_of(values, KWI_STEER_THRUST, row));
        const lanes wanted = least(greatest(thrusted, value_of(values, KWI_STEER_MIN_SPEED, row)),
                                   value_of(values, KWI_STEER_MAX_SPEED, row));
        const lanes ratio = divide(wanted, speed);
        const lanes factor = choose(differs(ratio, ratio), splat(1), ratio);
        store(rows->vx + row, multiply(load(rows->vx + row), factor));
        store(rows->vy + row, multiply(load(rows->vy + row), factor));
    }
}

// The root and the division are in separate loops. Together they make a chain so long that the
// processor cannot start on the next rows while it waits.
KWI_INLINE void steer_stages(const kwi_swarm_columns *columns, uint32_t count,
                             const steer_values *given, uint32_t stages) {
    const kwi_swarm_columns rows = *columns;
    const steer_values values = *given;
    if (!(stages & KWI_STAGE_SPEED)) {
        push_rows(&rows, 0, count, &values, stages, NULL);
        return;
    }
    for (size_t begin = 0; begin < count; begin += KWI_STEER_BLOCK) {
        const size_t end = count - begin < KWI_STEER_BLOCK ? count : begin + KWI_STEER_BLOCK;
        float speeds[KWI_STEER_BLOCK];
        push_rows(&rows, begin, end, &values, stages, speeds);
        limit_speeds(&rows, begin, end, &values, speeds);
    }
}

// Turns each velocity to the target, or as far that way as its homing allows.
KWI_INLINE void home(const kwi_swarm_columns *columns, uint32_t count, const steer_values *given) {
    const kwi_swarm_columns rows = *columns;
    const steer_values values = *given;
    KWI_INDEPENDENT
    for (size_t row = 0; row < count; row += LANES) {
        const lanes vx = load(rows.vx + row);
        const lanes vy = load(rows.vy + row);
        const lanes to_x = subtract(value_of(&values, KWI_STEER_TARGET_X, row), load(rows.x + row));
        const lanes to_y = subtract(value_of(&values, KWI_STEER_TARGET_Y, row), load(rows.y + row));
        const lanes lengths = root(multiply(squared_length(vx, vy), squared_length(to_x, to_y)));
        const lanes whole_cos = divide(add(multiply(vx, to_x), multiply(vy, to_y)), lengths);
        const lanes whole_sin = divide(subtract(multiply(vx, to_y), multiply(vy, to_x)), lengths);
        const lanes most_cos = value_of(&values, KWI_STEER_HOMING_COS, row);
        const lanes most_sin = value_of(&values, KWI_STEER_HOMING_SIN, row);
        const truths arrives = at_most(most_cos, whole_cos);
        const lanes part_sin =
            choose(below(whole_sin, splat(0)), subtract(splat(0), most_sin), most_sin);
        const lanes cosine = choose(arrives, whole_cos, most_cos);
        const lanes sine = choose(arrives, whole_sin, part_sin);
        truths active = both(below(splat(0), most_sin), below(splat(0), lengths));
        if (!values.alike) {
            active = both(active, movable(rows.tags + row, count - (uint32_t)row));
            active = both(active, below(splat(0), value_of(&values, KWI_STEER_ENABLED, row)));
        }
        store(rows.vx + row,
              choose(active, subtract(multiply(cosine, vx), multiply(sine, vy)), vx));
        store(rows.vy + row, choose(active, add(multiply(cosine, vy), multiply(sine, vx)), vy));
    }
}

// Gives the compiler each mix of stages as a constant, so that each gets a loop of its own.
KWI_INLINE void steer_any_stages(const kwi_swarm_columns *rows, uint32_t count,
                                 const steer_values *values, uint32_t stages) {
    if (stages & KWI_STAGE_HOME) {
        home(rows, count, values);
    }
    KWI_UNROLL
    for (uint32_t mix = 0; mix < MIXES; mix++) {
        if (mix == stages % MIXES) {
            steer_stages(rows, count, values, mix);
        }
    }
}

// Points `values` at copies, which no store can change, so that they can stay in registers.
KWI_INLINE steer_values values_alike(const float given[KWI_STEER_VALUES],
                                     float copies[KWI_STEER_VALUES]) {
    steer_values values = {.alike = true};
    KWI_UNROLL
    for (uint32_t which = 0; which < KWI_STEER_VALUES; which++) {
        copies[which] = given[which];
        values.at[which] = &copies[which];
    }
    return values;
}

// Steers two sets of lanes at once, whose speed has at most an upper limit. False, with nothing
// changed, if one of their bullets has nearly stopped.
KWI_INLINE bool steer_pair(const kwi_swarm_columns *rows, size_t row, const steer_values *values,
                           uint32_t stages) {
    const float slowest = 2 * KWI_RESTING_SPEED; // with room for rounding
    lanes_vector v[2];
    lanes squared[2];
    KWI_UNROLL
    for (size_t i = 0; i < 2; i++) {
        const size_t at = row + i * LANES;
        v[i] = push(rows, at, (lanes_vector){load(rows->vx + at), load(rows->vy + at)}, values,
                    stages);
        squared[i] = stages & KWI_STAGE_SPEED
                         ? squared_length(v[i].x, v[i].y)
                         : roughly_multiply_add(v[i].x, v[i].x, multiply(v[i].y, v[i].y));
    }
    const truths fly = at_most(splat(slowest * slowest), least(squared[0], squared[1]));
    if (to_bits(fly) != (1U << LANES) - 1) {
        return false;
    }
    KWI_UNROLL
    for (size_t i = 0; i < 2; i++) {
        if (stages & KWI_STAGE_SPEED) {
            const lanes most = value_of(values, KWI_STEER_MAX_SPEED, row);
            const lanes factor = least(divide(most, root(squared[i])), splat(1));
            v[i] = (lanes_vector){multiply(v[i].x, factor), multiply(v[i].y, factor)};
        }
        store(rows->vx + row + i * LANES, v[i].x);
        store(rows->vy + row + i * LANES, v[i].y);
    }
    return true;
}

// Steers pairs for as long as it can, and returns the first row that is left.
static uint32_t steer_pairs(const kwi_swarm_columns *columns, uint32_t begin, uint32_t end,
                            const float given[KWI_STEER_VALUES], uint32_t stages) {
    float copies[KWI_STEER_VALUES];
    const steer_values values = values_alike(given, copies);
    const kwi_swarm_columns rows = *columns;
    size_t row = begin;
    KWI_UNROLL
    for (uint32_t mix = 0; mix < MIXES; mix++) {
        while (mix == stages && row < end && steer_pair(&rows, row, &values, mix)) {
            row += 2 * LANES;
        }
    }
    return (uint32_t)row;
}

static void steer_alike(const kwi_swarm_columns *columns, uint32_t begin, uint32_t end,
                        const float given[KWI_STEER_VALUES], uint32_t stages) {
    const bool only_limits =
        given[KWI_STEER_THRUST] == 0 && given[KWI_STEER_MIN_SPEED] <= KWI_RESTING_SPEED;
    const uint32_t first =
        only_limits && LANES > 1 ? steer_pairs(columns, begin, end, given, stages) : begin;
    float copies[KWI_STEER_VALUES];
    const steer_values values = values_alike(given, copies);
    const kwi_swarm_columns rows = kwi_columns_from(columns, first);
    steer_any_stages(&rows, end - first, &values, stages);
}

static void steer_rows(const kwi_swarm_columns *columns, uint32_t begin, uint32_t end,
                       const kwi_steer *steer) {
    for (uint32_t first = begin; first < end; first += KWI_STEER_BLOCK) {
        steer_values values = {.alike = false};
        KWI_UNROLL
        for (uint32_t which = 0; which < KWI_STEER_VALUES; which++) {
            values.at[which] = values_from(steer, (kwi_steer_value)which, first);
        }
        const kwi_swarm_columns rows = kwi_columns_from(columns, first);
        const uint32_t count = end - first < KWI_STEER_BLOCK ? end - first : KWI_STEER_BLOCK;
        steer_any_stages(&rows, count, &values, steer->stages);
    }
}

static void move_rows(const kwi_swarm_columns *columns, uint32_t begin, uint32_t end,
                      const kwi_steer *steer) {
    const float most_at_rest = 2 * KWI_RESTING_SPEED; // with room for rounding
    const lanes resting = splat(steer->stills_resting ? most_at_rest * most_at_rest : -1);
    for (uint32_t first = begin; first < end; first += KWI_STEER_BLOCK) {
        const kwi_swarm_columns rows = kwi_columns_from(columns, first);
        const float *times = values_from(steer, KWI_STEER_TIME, first);
        const uint32_t count = end - first < KWI_STEER_BLOCK ? end - first : KWI_STEER_BLOCK;
        KWI_INDEPENDENT
        for (size_t row = 0; row < count; row += LANES) {
            const lanes time = load(times + row);
            const lanes vx = load(rows.vx + row);
            const lanes vy = load(rows.vy + row);
            // Written so that a velocity of NaN moves, and the bullet is then culled.
            const truths flies = differs(greatest(resting, squared_length(vx, vy)), resting);
            const truths active = both(movable(rows.tags + row, count - (uint32_t)row),
                                       both(flies, differs(time, splat(0))));
            add_where(active, rows.x + row, multiply(vx, time));
            add_where(active, rows.y + row, multiply(vy, time));
        }
    }
}
