// The kernels, written once over "lanes" of floats. Each kernels_*.c defines LANES, the types
// `lanes` and `truths` and the operations on them, and then includes this file. `least` treats NaN
// as kw_min does. `roughly_multiply_add` may be fused, so no result may depend on its last bit.
#include "base/series.h"
#include "base/splitmix.h"
#include "world/core/bitset.h"
#include "world/swarm/kernels.h"

KWI_INLINE lanes greatest(lanes a, lanes b) {
    return choose(below(b, a), a, b);
}

KWI_INLINE truths within(kwi_box box, lanes x, lanes y) {
    const truths across = both(at_most(splat(box.left), x), at_most(x, splat(box.right)));
    const truths down = both(at_most(splat(box.top), y), at_most(y, splat(box.bottom)));
    return both(across, down);
}

// The lanes from `row` that are before `end`, and not frozen.
KWI_INLINE truths movable(const uint32_t *tags, uint32_t row, uint32_t end) {
    return both(first_lanes(end - row), top_bit_clear(tags + row));
}

// From the words with a row in the circle, whose edge differs between processors, to the living
// rows in the box inside it. It takes the entries from `first` on.
static void narrow_list(const kwi_swarm_columns *rows, kwi_scan *scan, uint32_t first) {
    const kwi_box box = scan->interest;
    uint32_t kept = first;
    for (uint32_t i = first; i < scan->listed_count; i++) {
        const uint32_t word = scan->listed[i].word;
        uint64_t inside = 0;
        KWI_UNROLL
        for (uint32_t bit = 0; bit < KWI_WORD_BITS; bit += LANES) {
            const size_t row = (size_t)word * KWI_WORD_BITS + bit;
            inside |= to_bits(within(box, load(rows->x + row), load(rows->y + row))) << bit;
        }
        scan->listed[i].rows = inside & scan->alive[word];
    }
    for (uint32_t i = first; i < scan->listed_count; i++) {
        scan->listed[kept] = scan->listed[i];
        kept += scan->listed[i].rows != 0;
    }
    scan->listed_count = kept;
}

// The pass that every bullet goes through, so each operation here counts, and it has no branch.
KWI_INLINE void scan_words(const kwi_swarm_columns *columns, kwi_scan *scan, uint32_t begin,
                           uint32_t end, bool flying) {
    // Copies, so that the stores below do not force them to be read again.
    const kwi_swarm_columns rows = *columns;
    kwi_scan result = *scan;
    lanes sum = splat(0); // not finite if any position is not
    for (uint32_t i = begin; i < end; i++) {
        const uint32_t word = result.backwards ? result.words - 1 - i : i;
        uint64_t kept = 0;
        lanes nearest = splat(FLT_MAX);
        KWI_UNROLL
        for (uint32_t bit = 0; bit < KWI_WORD_BITS; bit += LANES) {
            const size_t row = (size_t)word * KWI_WORD_BITS + bit;
            lanes x = load(rows.x + row);
            lanes y = load(rows.y + row);
            if (flying) {
                x = add(x, load(rows.vx + row));
                y = add(y, load(rows.vy + row));
                store(rows.x + row, x);
                store(rows.y + row, y);
            }
            const lanes across =
                multiply(subtract(x, splat(result.keep_centre.x)), splat(result.keep_scale.x));
            const lanes down =
                multiply(subtract(y, splat(result.keep_centre.y)), splat(result.keep_scale.y));
            kept |= both_within_two(across, down) << bit;
            const lanes dx = subtract(x, splat(result.interest_centre.x));
            const lanes dy = subtract(y, splat(result.interest_centre.y));
            nearest = least(roughly_multiply_add(dx, dx, multiply(dy, dy)), nearest);
            sum = roughly_multiply_add(x, y, sum);
        }
        const uint64_t alive = result.alive[word];
        result.alive[word] = alive & kept;
        result.culled += kwi_count_bits(alive & ~kept);
        result.listed[result.listed_count].word = word;
        result.listed_count +=
            to_bits(at_most(nearest, splat(result.interest_radius_squared))) != 0;
    }
    result.may_have_non_finite |=
        to_bits(at_most(multiply(sum, splat(0)), splat(0))) != to_bits(first_lanes(LANES));
    *scan = result;
}

// Each stretch is narrowed while its rows are still in the cache.
KWI_INLINE void scan_rows(const kwi_swarm_columns *columns, kwi_scan *scan, bool flying) {
    enum { STRETCH_WORDS = 256 };
    for (uint32_t begin = 0; begin < scan->words; begin += STRETCH_WORDS) {
        const uint32_t left = scan->words - begin;
        const uint32_t first_listed = scan->listed_count;
        scan_words(columns, scan, begin, begin + (left < STRETCH_WORDS ? left : STRETCH_WORDS),
                   flying);
        narrow_list(columns, scan, first_listed);
    }
}

static void fly_and_scan(const kwi_swarm_columns *columns, kwi_scan *scan) {
    scan_rows(columns, scan, true);
}

static void scan_only(const kwi_swarm_columns *columns, kwi_scan *scan) {
    scan_rows(columns, scan, false);
}

// Adds `change` to the lanes at `values` that are `active`.
KWI_INLINE void add_where(truths active, float *values, lanes change) {
    const lanes old = load(values);
    store(values, choose(active, add(old, change), old));
}

static void move_rows(const kwi_swarm_columns *columns, uint32_t begin, uint32_t end,
                      float time_scale) {
    const kwi_swarm_columns rows = *columns;
    for (uint32_t row = begin; row < end; row += LANES) {
        const truths active = movable(rows.tags, row, end);
        add_where(active, rows.x + row, multiply(load(rows.vx + row), splat(time_scale)));
        add_where(active, rows.y + row, multiply(load(rows.vy + row), splat(time_scale)));
    }
}

static void steer_rows(const kwi_swarm_columns *columns, uint32_t begin, uint32_t end,
                       const kwi_steer *steer) {
    const kwi_swarm_columns rows = *columns;
    const kwi_steer rule = *steer;
    const lanes keep = splat(rule.retention.x);
    const lanes turn = splat(rule.retention.y);
    for (uint32_t row = begin; row < end; row += LANES) {
        const lanes old_vx = load(rows.vx + row);
        const lanes old_vy = load(rows.vy + row);
        const lanes to_x = subtract(splat(rule.target.x), load(rows.x + row));
        const lanes to_y = subtract(splat(rule.target.y), load(rows.y + row));
        const lanes push_x = add(splat(rule.accel.x), multiply(splat(rule.attraction), to_x));
        const lanes push_y = add(splat(rule.accel.y), multiply(splat(rule.attraction), to_y));
        const lanes vx = add(push_x, subtract(multiply(keep, old_vx), multiply(turn, old_vy)));
        const lanes vy = add(push_y, add(multiply(keep, old_vy), multiply(turn, old_vx)));

        const lanes speed = root(add(multiply(vx, vx), multiply(vy, vy)));
        const lanes thrusted = add(speed, splat(rule.thrust));
        const lanes wanted =
            least(greatest(thrusted, splat(rule.min_speed)), splat(rule.max_speed));
        const lanes factor = choose(below(splat(0), speed), divide(wanted, speed), splat(1));

        const truths active = movable(rows.tags, row, end);
        store(rows.vx + row, choose(active, multiply(vx, factor), old_vx));
        store(rows.vy + row, choose(active, multiply(vy, factor), old_vy));
    }
}

static void pull_rows(const kwi_swarm_columns *columns, uint32_t begin, uint32_t end,
                      const kwi_pull *pull) {
    const kwi_swarm_columns rows = *columns;
    const kwi_pull field = *pull;
    for (uint32_t row = begin; row < end; row += LANES) {
        const lanes dx = subtract(load(rows.x + row), splat(field.centre.x));
        const lanes dy = subtract(load(rows.y + row), splat(field.centre.y));
        const lanes dx2 = multiply(dx, dx);
        const lanes dy2 = multiply(dy, dy);
        const lanes squared = add(dx2, dy2);
        const lanes distance = root(squared);
        const lanes k =
            add(multiply(splat(field.weights.x), dx2), multiply(splat(field.weights.y), dy2));

        lanes size = divide(splat(field.strength), field.linear ? root(k) : k);
        size = least(greatest(size, splat(-field.max_pull)), splat(field.max_pull));
        if (!field.accelerates) {
            size = least(size, distance);
        }
        const lanes inwards = subtract(splat(0), divide(size, distance));

        truths active = both(movable(rows.tags, row, end), within(field.area, dx, dy));
        active = both(active, below(splat(0), squared));
        active = both(active, at_most(squared, splat(field.range_squared)));
        add_where(active, (field.accelerates ? rows.vx : rows.x) + row, multiply(dx, inwards));
        add_where(active, (field.accelerates ? rows.vy : rows.y) + row, multiply(dy, inwards));
    }
}

// This and the next are plain C, which the compiler vectorises for the file that includes them.
static void jitter_values(float *values, uint32_t count, float most, kw_random random,
                          uint32_t stride) {
    for (size_t i = 0; i < count; i++) {
        kw_random draw = random;
        values[i] += kwi_random_float(&draw, -most, most);
        kwi_random_skip(&random, stride);
    }
}

static void launch_columns(float *restrict x, float *restrict y, float *restrict vx,
                           float *restrict vy, size_t count, float radius, kw_vec2 vel) {
    for (size_t i = 0; i < count; i++) {
        const kw_vec2 heading = kwi_unit_vector(vx[i]);
        x[i] += heading.x * radius;
        y[i] += heading.y * radius;
        vx[i] = vel.x + heading.x * vy[i];
        vy[i] = vel.y + heading.y * vy[i];
    }
}

static void launch_rows(const kwi_swarm_columns *columns, uint32_t count, float radius,
                        kw_vec2 vel) {
    launch_columns(columns->x, columns->y, columns->vx, columns->vy, count, radius, vel);
}

// Here it has the processor's instruction for counting bits.
static uint32_t count_living(const uint64_t *alive, uint32_t begin, uint32_t end) {
    return kwi_bitset_count(alive, begin, end);
}

static void use_these_kernels(kwi_swarm_kernels *kernels) {
    kernels->fly = fly_and_scan;
    kernels->scan = scan_only;
    kernels->move = move_rows;
    kernels->steer = steer_rows;
    kernels->pull = pull_rows;
    kernels->jitter = jitter_values;
    kernels->launch = launch_rows;
    kernels->count = count_living;
}
