#include "world/history/keyframes.h"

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

// The keyframe whose loss leaves the smallest gap for its distance from `frame`. Gaps then grow in
// proportion to that distance.
static uint32_t least_missed(const kwi_keyframes *keys, uint32_t frame) {
    uint32_t least = keys->count - 1;
    double least_cost = DBL_MAX;
    for (uint32_t i = 1; i < keys->count; i++) {
        const uint32_t at = keys->frames[i].frame;
        const uint32_t last_served = at > frame ? at : frame;
        const uint32_t next = i + 1 < keys->count ? keys->frames[i + 1].frame : last_served;
        const double distance = 1.0 + (at > frame ? at - frame : frame - at);
        const double cost = (next - keys->frames[i - 1].frame) / distance;
        if (cost < least_cost) {
            least_cost = cost;
            least = i;
        }
    }
    return least;
}

void kwi_keyframes_thin(kwi_keyframes *keys, uint32_t frame, size_t budget) {
    while (keys->count > 1 && (keys->bytes > budget || keys->count == KWI_MAX_KEYFRAMES)) {
        kwi_keyframes_drop(keys, least_missed(keys, frame));
    }
}

bool kwi_keyframes_add(kwi_keyframes *keys, kw_world *world, size_t budget) {
    const uint32_t frame = kw_frame(world);
    const kwi_keyframe *before = kwi_keyframes_before(keys, frame);
    if (before && before->frame == frame) {
        return true;
    }
    const size_t size = kw_snapshot_size(world);
    if (keys->count > 0 && keys->frames[0].size + size > budget) {
        return true;
    }
    kwi_keyframes_thin(keys, frame, budget > size ? budget - size : 0);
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
