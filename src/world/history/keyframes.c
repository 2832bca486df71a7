#include "world/history/keyframes.h"

// A seek steps through the gap between two keyframes. So that it stays quick, a gap may be no
// longer than ten seconds of play, or this many times its distance from the present frame.
enum { LONGEST_NEAR_GAP = 600, MOST_GAP_PER_DISTANCE = 8 };

void kwi_keyframes_drop(kwi_keyframes *keys, uint32_t index) {
    kwi_keyframe *dropped = &keys->frames[index];
    keys->bytes -= dropped->size;
    kw_free(keys->allocator, dropped->bytes);
    keys->count--;
    memmove(dropped, dropped + 1, (keys->count - index) * sizeof *dropped);
}

void kwi_keyframes_drop_from(kwi_keyframes *keys, uint32_t frame) {
    while (keys->count > 0 && keys->frames[keys->count - 1].frame >= frame) {
        kwi_keyframes_drop(keys, keys->count - 1);
    }
}

const kwi_keyframe *kwi_keyframes_before(const kwi_keyframes *keys, uint32_t frame) {
    uint32_t after = keys->count;
    while (after > 0 && keys->frames[after - 1].frame > frame) {
        after--;
    }
    return after > 0 ? &keys->frames[after - 1] : NULL;
}

static uint32_t distance_between(uint32_t a, uint32_t b) {
    return a > b ? a - b : b - a;
}

static bool is_quick_to_cross(uint32_t gap_start, uint32_t gap_end, uint32_t frame) {
    const uint32_t before_end = frame < gap_end ? frame : gap_end;
    const uint32_t nearest = before_end > gap_start ? before_end : gap_start;
    const uint32_t gap = gap_end - gap_start;
    return gap <= LONGEST_NEAR_GAP ||
           gap / MOST_GAP_PER_DISTANCE <= distance_between(nearest, frame);
}

// The keyframe whose loss leaves the smallest gap for its distance from `frame`. Gaps then grow in
// proportion to that distance. When each loss would leave too long a gap, it is the farthest one.
static uint32_t least_missed(const kwi_keyframes *keys, uint32_t frame) {
    const uint32_t last = keys->count - 1;
    const bool first_is_farther = distance_between(keys->frames[0].frame, frame) >
                                  distance_between(keys->frames[last].frame, frame);
    uint32_t least = first_is_farther && !keys->keeps_first ? 0 : last;
    double least_cost = DBL_MAX;
    for (uint32_t i = 1; i <= last; i++) {
        const uint32_t at = keys->frames[i].frame;
        const uint32_t last_served = at > frame ? at : frame;
        const uint32_t gap_start = keys->frames[i - 1].frame;
        const uint32_t gap_end = i < last ? keys->frames[i + 1].frame : last_served;
        const double cost = (gap_end - gap_start) / (1.0 + distance_between(at, frame));
        if (cost < least_cost &&
            (keys->keeps_first || is_quick_to_cross(gap_start, gap_end, frame))) {
            least_cost = cost;
            least = i;
        }
    }
    return least;
}

static void thin(kwi_keyframes *keys, uint32_t frame, size_t budget, uint32_t fewest) {
    while (keys->count > fewest && (keys->bytes > budget || keys->count == KWI_MAX_KEYFRAMES)) {
        kwi_keyframes_drop(keys, least_missed(keys, frame));
    }
}

void kwi_keyframes_thin(kwi_keyframes *keys, uint32_t frame, size_t budget) {
    thin(keys, frame, budget, KWI_FEWEST_KEYFRAMES);
}

bool kwi_keyframes_add(kwi_keyframes *keys, kw_world *world, size_t budget) {
    const uint32_t frame = kw_frame(world);
    const kwi_keyframe *before = kwi_keyframes_before(keys, frame);
    if (before && before->frame == frame) {
        return true;
    }
    const size_t size = kw_snapshot_size(world);
    thin(keys, frame, budget > size ? budget - size : 0, KWI_FEWEST_KEYFRAMES - 1);
    uint8_t *bytes = KW_ALLOC(keys->allocator, size);
    if (!bytes) {
        return false;
    }
    kwi_snapshot_write(world, bytes, size, KWI_SNAPSHOT_OWN);
    uint32_t index = keys->count++;
    for (; index > 0 && keys->frames[index - 1].frame > frame; index--) {
        keys->frames[index] = keys->frames[index - 1];
    }
    keys->frames[index] = (kwi_keyframe){frame, size, bytes};
    keys->bytes += size;
    return true;
}
