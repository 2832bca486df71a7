// Which frame a clip shows, and where a slice lies.
//
// A clip is a cycle of places, each of which shows a frame. A ping-pong over frames 0 to 2 has the
// four places 0, 1, 2, 1. Times are whole numbers of ticks, so they never drift and are the same on
// every machine.
#include <kowaza/clip.h>

enum { TICKS_A_STEP = 50, TICKS_A_MILLISECOND = 3 }; // 3,000 ticks a second, at 60 steps

static int32_t at_least_one(int32_t number) {
    return number > 1 ? number : 1;
}

static bool goes_back(const kw_clip *clip) {
    return clip->count > 1 &&
           (clip->direction == KW_CLIP_PING_PONG || clip->direction == KW_CLIP_PING_PONG_REVERSE);
}

static int32_t places_in_cycle(const kw_clip *clip) {
    return goes_back(clip) ? 2 * (clip->count - 1) : at_least_one(clip->count);
}

// Counted from the clip's `first`.
static int32_t frame_at(const kw_clip *clip, int32_t place) {
    const int32_t last = at_least_one(clip->count) - 1;
    const int32_t frame = place <= last ? place : 2 * last - place;
    const bool is_reversed =
        clip->direction == KW_CLIP_REVERSE || clip->direction == KW_CLIP_PING_PONG_REVERSE;
    return is_reversed ? last - frame : frame;
}

static int64_t ticks_at(const kw_clip *clip, int32_t place) {
    if (!clip->milliseconds) {
        return (int64_t)at_least_one(clip->hold) * TICKS_A_STEP;
    }
    return (int64_t)at_least_one(clip->milliseconds[frame_at(clip, place)]) * TICKS_A_MILLISECOND;
}

static int64_t ticks_before(const kw_clip *clip, int32_t place) {
    int64_t ticks = 0;
    for (int32_t i = 0; i < place; i++) {
        ticks += ticks_at(clip, i);
    }
    return ticks;
}

// The frame at which a ping-pong turns belongs to two passes, and shows once.
static int32_t places_in_all(const kw_clip *clip) {
    if (clip->passes <= 0) {
        return places_in_cycle(clip);
    }
    return goes_back(clip) ? clip->passes * (clip->count - 1) + 1
                           : clip->passes * places_in_cycle(clip);
}

static int64_t ticks_in_all(const kw_clip *clip) {
    const int32_t cycle = places_in_cycle(clip);
    const int32_t places = places_in_all(clip);
    return places / cycle * ticks_before(clip, cycle) + ticks_before(clip, places % cycle);
}

int32_t kw_clip_frame(const kw_clip *clip, int32_t age) {
    const int32_t cycle = places_in_cycle(clip);
    int64_t ticks = age > 0 ? (int64_t)age * TICKS_A_STEP : 0;
    if (clip->passes > 0 && ticks >= ticks_in_all(clip)) {
        return clip->first + frame_at(clip, (places_in_all(clip) - 1) % cycle);
    }
    ticks %= ticks_before(clip, cycle);
    int32_t place = 0;
    for (; ticks >= ticks_at(clip, place); place++) {
        ticks -= ticks_at(clip, place);
    }
    return clip->first + frame_at(clip, place);
}

int32_t kw_clip_length(const kw_clip *clip) {
    const int64_t steps = (ticks_in_all(clip) + TICKS_A_STEP - 1) / TICKS_A_STEP;
    return steps < INT32_MAX ? (int32_t)steps : INT32_MAX;
}

const kw_slice_key *kw_slice_at(const kw_slice *slice, int32_t frame) {
    const kw_slice_key *key = NULL;
    for (int32_t i = 0; i < slice->key_count && slice->keys[i].frame <= frame; i++) {
        key = &slice->keys[i];
    }
    return key && key->box.w > 0 && key->box.h > 0 ? key : NULL;
}

kw_vec2 kw_sheet_pivot(const kw_sheet_info *sheet, int32_t frame) {
    const kw_slice_key *key = sheet->pivot ? kw_slice_at(sheet->pivot, frame) : NULL;
    const kw_vec2 middle = kw_vec((float)sheet->frame_width / 2, (float)sheet->frame_height / 2);
    return key ? kw_vec_sub(key->pivot, middle) : kw_vec(0, 0);
}
