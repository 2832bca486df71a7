// Styles: all of a kw_volley but its id and age. Volleys that are alike share one, and no game can
// tell whether they do.
#ifndef KOWAZA_WORLD_SWARM_STYLES_H
#define KOWAZA_WORLD_SWARM_STYLES_H

#include <kowaza/swarm.h>

#include "world/swarm/kernels.h"

#include <string.h>

#define KWI_NO_STYLE UINT32_MAX

enum { KWI_TARGET_VALUES = 1 << KWI_STEER_TARGET_X | 1 << KWI_STEER_TARGET_Y };

typedef struct kwi_style {
    kw_volley shared;
    float values[KWI_STEER_VALUES]; // worked out from `shared`
    uint32_t users;                 // volleys; 0 for a free style
    uint32_t next_free;
    uint32_t stages;
} kwi_style;

// What a swarm's styles have in common. It may still count styles that have been freed, which only
// picks slower kernels.
typedef struct kwi_style_summary {
    uint32_t seen;    // a bit for each value that matters to some style
    uint32_t varying; // a bit for each value on which two styles disagree
    float common[KWI_STEER_VALUES];
    uint32_t stages;
    bool follows; // some style follows a task
} kwi_style_summary;

typedef struct kwi_styles {
    kwi_style *all;
    uint32_t count; // with free ones
    uint32_t first_free;
    kwi_style_summary summary;
} kwi_styles;

static inline bool kwi_style_steers(const kwi_style *style) {
    return style->values[KWI_STEER_ENABLED] != 0;
}

// Whether every style has a `time_scale` of 1.
static inline bool kwi_styles_keep_usual_time(const kwi_style_summary *summary) {
    return !(summary->varying >> KWI_STEER_TIME & 1) && summary->common[KWI_STEER_TIME] == 1;
}

// Whether two volleys can share a style. Bits are compared, since a game can tell 0 from -0.
static inline bool kwi_volleys_are_alike(const kw_volley *a, const kw_volley *b) {
    const size_t start = offsetof(kw_volley, lifetime);
    return memcmp((const uint8_t *)a + start, (const uint8_t *)b + start, sizeof *a - start) == 0;
}

void kwi_styles_empty(kwi_styles *styles);

// A new style, with one user.
uint32_t kwi_styles_add(kwi_styles *styles, const kw_volley *volley);

// Takes one use of a style for a volley like `volley`: `likely` if that fits, or else a new one.
static inline uint32_t kwi_styles_take(kwi_styles *styles, const kw_volley *volley,
                                       uint32_t likely) {
    if (likely != KWI_NO_STYLE && kwi_volleys_are_alike(&styles->all[likely].shared, volley)) {
        styles->all[likely].users++;
        return likely;
    }
    return kwi_styles_add(styles, volley);
}

void kwi_styles_release(kwi_styles *styles, uint32_t style);

// Frees the styles whose `users` the caller has brought to 0, and sums up the others afresh.
void kwi_styles_sweep(kwi_styles *styles);

// Sets `homing` to 0 in every style.
void kwi_styles_drop_homing(kwi_styles *styles);

// Moves the targets of the styles that follow a task to where that task is.
void kwi_styles_follow(kwi_styles *styles, const kw_world *world);

#endif
