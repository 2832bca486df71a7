// Easing curves. Like the rest of Kowaza's maths, they give the same bits on every platform.
#ifndef KOWAZA_EASE_H
#define KOWAZA_EASE_H

#include <kowaza/api.h>

KW_BEGIN_DECLS

typedef enum kw_ease {
    KW_EASE_LINEAR,
    KW_EASE_IN,  // starts slowly (quadratic)
    KW_EASE_OUT, // ends slowly
    KW_EASE_IN_OUT,
    KW_EASE_IN_CUBIC, // the same three, more strongly
    KW_EASE_OUT_CUBIC,
    KW_EASE_IN_OUT_CUBIC,
    KW_EASE_IN_OUT_SINE,
    KW_EASE_IN_BACK,  // draws back by a tenth of the way, then goes
    KW_EASE_OUT_BACK, // overshoots by a tenth of the way, then returns
} kw_ease;

// The share of the way that is covered at `time`, which runs from 0 to 1. It is exactly 0 up to the
// start, and exactly 1 from the end.
KW_API float kw_ease_at(kw_ease ease, float time);

KW_END_DECLS

#endif
