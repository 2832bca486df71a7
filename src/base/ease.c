#include <kowaza/ease.h>

#include <kowaza/error.h>
#include <kowaza/maths.h>

// Each family is given by its "in" curve. The other two are made by mirroring that.
typedef float curve(float time);

static float quadratic(float time) {
    return time * time;
}

static float cubic(float time) {
    return time * time * time;
}

static float back(float time) {
    const float pull = 1.70154F; // makes the lowest point -0.1
    return time * time * ((pull + 1) * time - pull);
}

static float out(curve *in, float time) {
    return 1 - in(1 - time);
}

static float in_out(curve *in, float time) {
    return 2 * time < 1 ? in(2 * time) / 2 : 1 - in(2 - 2 * time) / 2;
}

float kw_ease_at(kw_ease ease, float time) {
    if (!(time > 0) || time >= 1) {
        return time >= 1 ? 1 : 0;
    }
    switch (ease) {
    case KW_EASE_LINEAR:
        return time;
    case KW_EASE_IN:
        return quadratic(time);
    case KW_EASE_OUT:
        return out(quadratic, time);
    case KW_EASE_IN_OUT:
        return in_out(quadratic, time);
    case KW_EASE_IN_CUBIC:
        return cubic(time);
    case KW_EASE_OUT_CUBIC:
        return out(cubic, time);
    case KW_EASE_IN_OUT_CUBIC:
        return in_out(cubic, time);
    case KW_EASE_IN_OUT_SINE:
        return (1 - kw_cos(KW_PI * time)) / 2;
    case KW_EASE_IN_BACK:
        return back(time);
    case KW_EASE_OUT_BACK:
        return out(back, time);
    }
    KW_ASSERT(false, "kw_ease_at: `ease` is not a kw_ease");
    return time;
}
