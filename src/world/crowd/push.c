// How far each member of a crowd is pushed by the others.
//
// Each member adds up its own pushes from where all were before any was pushed, so none is favoured
// by running first. Within a level, four members that lie together in the grid take each candidate
// at once, in a loop that compilers turn into vector code on every processor. Wider vectors would
// gain nothing: twice as many members have twice as many candidates between them.
#include "world/crowd/grid.h"

#include <math.h>

// Unrolling the loop over lanes would keep the compiler from making it one of vectors.
#if defined(__clang__)
#define KEEP_LOOP _Pragma("clang loop vectorize(enable) unroll(disable)")
#elif defined(__GNUC__)
#define KEEP_LOOP _Pragma("GCC unroll 1")
#else
#define KEEP_LOOP
#endif

enum { LANES = KWI_CROWD_LANES };

// Members side by side, and their pushes so far.
typedef struct block {
    float x[LANES], y[LANES], move_x[LANES], move_y[LANES], radius[LANES];
    uint32_t group[LANES], pushed_by[LANES];
    float push_x[LANES], push_y[LANES];
    int32_t on_the_spot[LANES]; // how many that push it are at the very same spot
} block;

// Stands in for a squared distance of 0. The push is then 0, since it has no direction.
static const float LEAST_SQUARED_DISTANCE = 0x1p-40F;

// How far `other` pushes a member, as a multiple of `apart`, which leads from `other` to it.
//
// When two push each other, they share the overlap, and the one with the larger area moves less. If
// they are going the same way, the one behind gives way. So a crowd queues, and its weight does not
// crush those at the front. `alike` says that the two push each other and have one radius.
KWI_INLINE float push_factor(kw_vec2 apart, kw_vec2 move, float radius, bool mutual,
                             const kwi_crowd_member *other, bool alike) {
    const float distance = sqrtf(kw_max(kw_vec_dot(apart, apart), LEAST_SQUARED_DISTANCE));
    const float inverse = 1 / distance;
    const float overlap = (radius + other->radius) - distance;
    const float lead = kw_vec_dot(kw_vec_add(move, other->move), apart) * inverse;
    const float area = other->radius * other->radius;
    const float share = alike ? 0.5F : area / (area + radius * radius);
    const float shared = kw_min((overlap - lead) * share, overlap);
    const float alone = alike ? 0 : overlap * (float)!mutual;
    return kw_max(kw_max(shared, alone), 0) * inverse;
}

KWI_INLINE void push_block(block *restrict pushed, const kwi_crowd_member *restrict others,
                           uint32_t begin, uint32_t end, bool alike) {
    for (uint32_t i = begin; i < end; i++) {
        const kwi_crowd_member other = others[i];
        KEEP_LOOP
        for (int32_t lane = 0; lane < LANES; lane++) {
            const kw_vec2 apart = {pushed->x[lane] - other.pos.x, pushed->y[lane] - other.pos.y};
            const kw_vec2 move = {pushed->move_x[lane], pushed->move_y[lane]};
            const int32_t yields = alike | ((pushed->pushed_by[lane] & other.group) != 0);
            const bool mutual = (pushed->group[lane] & other.pushed_by) != 0;
            const float factor =
                push_factor(apart, move, pushed->radius[lane], mutual, &other, alike) *
                (float)yields;
            pushed->push_x[lane] += apart.x * factor;
            pushed->push_y[lane] += apart.y * factor;
            pushed->on_the_spot[lane] += yields & (kw_vec_dot(apart, apart) == 0);
        }
    }
}

// For keys whose cells may be overfull, and which may lie outside the table.
static void push_by_each_cell(block *pushed, const kwi_crowd *crowd, const kwi_crowd_level *level,
                              int32_t first_key, int32_t end_key) {
    for (int32_t key = first_key; key < end_key; key++) {
        const uint32_t *cell = level->starts + ((uint32_t)key & (level->size - 1));
        const uint32_t limit = cell[0] + KWI_CROWD_CELL_LIMIT;
        push_block(pushed, crowd->sorted, cell[0], cell[1] < limit ? cell[1] : limit, false);
    }
}

// Takes the candidates of the cells from `first_key` to `last_key`, and of those around them.
KWI_INLINE void push_by_neighbours(block *pushed, const kwi_crowd *crowd,
                                   const kwi_crowd_level *level, int32_t first_key,
                                   int32_t last_key, bool alike) {
    const int32_t size = (int32_t)level->size;
    const int32_t stride = (int32_t)level->stride;
    const int32_t length = last_key - first_key + 3;
    if (length > size - 2 * stride) { // the three rows would share keys
        block copy = *pushed;
        push_by_each_cell(&copy, crowd, level, 0, size);
        *pushed = copy;
        return;
    }
    for (int32_t row = -1; row <= 1; row++) {
        const int32_t key = (int32_t)((uint32_t)(first_key - 1 + row * stride) & (level->size - 1));
        const uint32_t *starts = level->starts + key;
        if (key + length <= size && starts[length] - starts[0] <= KWI_CROWD_CELL_LIMIT) {
            push_block(pushed, crowd->sorted, starts[0], starts[length], alike);
        } else {
            // A copy lets the compiler keep the block itself in registers.
            block copy = *pushed;
            push_by_each_cell(&copy, crowd, level, key, key + length);
            *pushed = copy;
        }
    }
}

// Members at one spot have no direction to part in. Each takes one of its own, by its slot.
static kw_vec2 scatter(const kwi_crowd_member *member) {
    const uint32_t golden_turn = 0x9E3779B9U; // of 2^32; it spreads any run of slots evenly
    return kw_polar(member->radius / 2, (float)(member->slot * golden_turn) * (KW_TAU * 0x1p-32F));
}

KWI_INLINE void push_within(kwi_crowd *crowd, const kwi_crowd_level *level, bool alike) {
    const uint32_t end = level->first + level->count;
    for (uint32_t first = level->first; first < end; first += LANES) {
        const kwi_crowd_member *members = crowd->sorted + first;
        const uint32_t count = end - first < LANES ? end - first : LANES;
        block pushed;
        for (uint32_t lane = 0; lane < LANES; lane++) {
            const kwi_crowd_member *member = &members[lane]; // `sorted` is padded
            pushed.x[lane] = member->pos.x;
            pushed.y[lane] = member->pos.y;
            pushed.move_x[lane] = member->move.x;
            pushed.move_y[lane] = member->move.y;
            pushed.radius[lane] = member->radius;
            pushed.group[lane] = member->group;
            pushed.pushed_by[lane] = member->pushed_by;
            pushed.push_x[lane] = 0;
            pushed.push_y[lane] = 0;
            pushed.on_the_spot[lane] = 0;
        }
        push_by_neighbours(&pushed, crowd, level, (int32_t)kwi_crowd_key(level, members[0].pos),
                           (int32_t)kwi_crowd_key(level, members[count - 1].pos), alike);
        for (uint32_t lane = 0; lane < count; lane++) {
            const kwi_crowd_member *member = &members[lane];
            const int32_t itself = (member->group & member->pushed_by) != 0;
            const kw_vec2 push = kw_vec(pushed.push_x[lane], pushed.push_y[lane]);
            crowd->pushes[member->slot] =
                pushed.on_the_spot[lane] > itself ? kw_vec_add(push, scatter(member)) : push;
        }
    }
}

static void push_one(kwi_crowd *crowd, const kwi_crowd_member *member,
                     const kwi_crowd_member *other) {
    if ((member->pushed_by & other->group) == 0) {
        return;
    }
    const kw_vec2 apart = kw_vec_sub(member->pos, other->pos);
    const bool mutual = (other->pushed_by & member->group) != 0;
    const float factor = push_factor(apart, member->move, member->radius, mutual, other, false);
    const bool scatters =
        kw_vec_dot(apart, apart) == 0 && (member->radius < other->radius || !mutual);
    kw_vec2 *push = &crowd->pushes[member->slot];
    *push = kw_vec_add(*push, scatters ? scatter(member) : kw_vec_scale(apart, factor));
}

static void push_pair(kwi_crowd *crowd, const kwi_crowd_member *large,
                      const kwi_crowd_member *small) {
    const kw_vec2 apart = kw_vec_sub(large->pos, small->pos);
    const float reach = large->radius + small->radius;
    if (kw_vec_dot(apart, apart) < reach * reach) {
        push_one(crowd, large, small);
        push_one(crowd, small, large);
    }
}

// Pairs a member with those of a level of smaller ones.
static void push_across(kwi_crowd *crowd, const kwi_crowd_member *large,
                        const kwi_crowd_level *level) {
    const double reach = (double)large->radius + level->largest_radius;
    const uint32_t left = kwi_crowd_cell(level, large->pos.x - reach);
    const uint32_t top = kwi_crowd_cell(level, large->pos.y - reach);
    const uint32_t columns = kwi_crowd_cell(level, large->pos.x + reach) - left + 1;
    const uint32_t rows = kwi_crowd_cell(level, large->pos.y + reach) - top + 1;
    if ((uint64_t)rows * columns >= level->count) {
        for (uint32_t i = level->first; i < level->first + level->count; i++) {
            push_pair(crowd, large, &crowd->sorted[i]);
        }
        return;
    }
    for (uint32_t row = top; row != top + rows; row++) {
        const uint32_t key = (row * level->stride + left) & (level->size - 1);
        const uint32_t end_key = key + columns;
        const uint32_t wrapped = end_key > level->size ? end_key - level->size : 0;
        const uint32_t runs[2][2] = {{level->starts[key], level->starts[end_key - wrapped]},
                                     {level->first, level->starts[wrapped]}};
        for (size_t run = 0; run < KW_COUNT(runs); run++) {
            for (uint32_t i = runs[run][0]; i < runs[run][1]; i++) {
                // Another row may share these keys, and its members must not be met twice.
                if (kwi_crowd_cell(level, crowd->sorted[i].pos.y) == row) {
                    push_pair(crowd, large, &crowd->sorted[i]);
                }
            }
        }
    }
}

// Many pushes from one side would add up to a leap. A member may be pushed by its radius, and by as
// much again as it moves by itself, so that even a fast one can be held back.
static void limit_pushes(kwi_crowd *crowd) {
    for (uint32_t i = 0; i < crowd->count; i++) {
        const kwi_crowd_member *member = &crowd->members[i];
        kw_vec2 *push = &crowd->pushes[member->slot];
        const float squared = kw_vec_dot(*push, *push);
        if (squared > member->radius * member->radius) {
            const float most = member->radius + sqrtf(kw_vec_dot(member->move, member->move));
            *push = kw_vec_scale(*push, kw_min(most / sqrtf(squared), 1));
        }
    }
}

void kwi_crowd_push(kwi_crowd *crowd) {
    if (crowd->all_mutual && crowd->smallest_radius == crowd->largest_radius) {
        push_within(crowd, &crowd->levels[0], true);
    } else {
        for (uint32_t i = 0; i < crowd->level_count; i++) {
            push_within(crowd, &crowd->levels[i], false);
        }
    }
    for (uint32_t i = 0; i + 1 < crowd->level_count; i++) {
        const kwi_crowd_level *level = &crowd->levels[i];
        for (uint32_t large = level->first + level->count; level->count > 0 && large < crowd->count;
             large++) {
            push_across(crowd, &crowd->sorted[large], level);
        }
    }
    limit_pushes(crowd);
}
