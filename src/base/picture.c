#include <kowaza/picture.h>

int32_t kw_animation_frame(const kw_animation *animation, int32_t age) {
    if (animation->count <= 1 || age <= 0) {
        return animation->first;
    }
    const int32_t shown = animation->hold > 1 ? age / animation->hold : age;
    const int32_t last = animation->count - 1;
    if (animation->repeat == KW_REPEAT_ONCE) {
        return animation->first + (shown < last ? shown : last);
    }
    if (animation->repeat == KW_REPEAT_PING_PONG) {
        const bool returning = (shown / last) % 2 == 1;
        return animation->first + (returning ? last - shown % last : shown % last);
    }
    return animation->first + shown % animation->count;
}
