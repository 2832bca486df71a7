// The drawing context, and the steps that all drawing calls share.
#ifndef KOWAZA_DRAW_CONTEXT_H
#define KOWAZA_DRAW_CONTEXT_H

#include "draw/backend/atlas.h"

#include <kowaza/pool.h>

typedef struct kwi_state {
    kwi_transform transform;
    bool is_turned_or_scaled; // until then the transform only moves things
    kw_recti clip;            // in pixels of the target, and within it
    int32_t layer;
    kw_blend blend;
    bool antialias;
    kwi_binding *material; // or NULL
    kw_color flash;        // these two are the effects of what is being drawn
    int32_t palette;
} kwi_state;

// The frame, or the canvas that is being drawn on.
typedef struct kwi_surface {
    kwi_queue queue;
    kwi_state state;
    kwi_state saved[KW_DRAW_MAX_DEPTH + 6]; // the library's own calls push too
    int32_t depth;
} kwi_surface;

typedef struct kwi_shake {
    float strength; // pixels, at the start
    int32_t steps, elapsed;
    bool is_new; // the world has not been drawn since it was asked for
} kwi_shake;

// What a world does not keep: where its camera was a step ago, and how the screen shakes.
typedef struct kwi_view {
    const void *world; // only ever compared
    uint32_t frame;
    kw_vec2 camera, camera_before;
    float width, width_before; // of what the camera sees, which tells its zoom
    kwi_shake shake;
} kwi_view;

enum { KWI_VIEW_COUNT = 8, KWI_COMPASS_POINTS = 256, KWI_KEPT_BUCKETS = 256 };

struct kw_draw {
    kw_draw_desc desc;
    kwi_graphics device;
    bool fits_window; // as large as fits, and not only by whole factors
    kw_color *screenshot;

    kwi_surface frame, canvas;
    kwi_surface recording; // see kept.h
    kwi_surface *surface;  // one of those three
    uint64_t frames_begun;
    kw_draw_stats counting, stats;

    kwi_atlas atlas;
    uint64_t atlas_limit; // the area past which it is emptied; 0 until the next frame sets it
    kwi_texture *retired; // canvases that are gone, but may still be queued
    struct kwi_sheets *sheets;
    struct kwi_map_cache *maps;
    kw_buffer palettes;     // pointers to them, by number
    uint64_t sheet_changes; // so far; see kwi_draw_picture_version
    struct kwi_kept_chunk *kept[KWI_KEPT_BUCKETS];
    struct kwi_material *materials;
    kw_buffer retired_shaders; // pointers to those that were replaced, but may still be queued
    bool has_said_materials_are_off;
    kw_pool *fonts;
    struct kwi_face *builtin_face;
    kwi_view views[KWI_VIEW_COUNT];          // of the worlds that were drawn last, the latest first
    kw_vec2 compass[KWI_COMPASS_POINTS + 1]; // unit vectors round a circle, for turning sprites

    kw_buffer reported; // hashes of the messages so far
    kw_buffer printed;  // the text of kw_draw_printf
    kw_buffer deferred; // room for kw_draw_world to sort in
    kw_buffer scratch;  // for use within one drawing call
};

// Grows whenever a cell or a texture that was looked up earlier may no longer be right.
static inline uint64_t kwi_draw_picture_version(const kw_draw *draw) {
    return draw->sheet_changes + draw->atlas.generation;
}

// ---- flush.c

// Tells the game of a problem.
void kwi_draw_tell(kw_draw *draw, const kw_error *problem);

// The same, unless the game has had that message before.
void kwi_draw_report(kw_draw *draw, const kw_error *problem);

// Renders and empties a surface's queue.
void kwi_surface_flush(kw_draw *draw, kwi_surface *surface);

// Flushes the frame, and publishes its counts.
void kwi_draw_finish(kw_draw *draw);

// ---- state.c

void kwi_surface_reset(kwi_surface *surface);

// Like kw_draw_push, but not held to the game's limit.
void kwi_draw_push(kw_draw *draw);

// The box, in the current coordinates, around what the clip area shows. Empty when nothing does.
kw_rect kwi_draw_visible(const kw_draw *draw);

// The most pixels of the target that one unit along either axis covers.
float kwi_draw_zoom(const kw_draw *draw);

static inline kw_vec2 kwi_transform_vector(const kwi_transform *t, kw_vec2 v) {
    return kw_vec_add(kw_vec_scale(t->across, v.x), kw_vec_scale(t->down, v.y));
}

static inline kw_vec2 kwi_transform_point(const kwi_transform *t, kw_vec2 point) {
    return kw_vec_add(t->origin, kwi_transform_vector(t, point));
}

// ---- quad.c

static inline bool kwi_color_is_zero(kw_color color) {
    return (color.r | color.g | color.b | color.a) == 0;
}

static inline bool kwi_rect_is_zero(kw_rect rect) {
    return rect.x == 0 && rect.y == 0 && rect.w == 0 && rect.h == 0;
}

#define KWI_NO_FRACTION 12582912.0f // 1.5 * 2^23: a float this large has no bits for one
#define KWI_SNAP_NUDGE 0.0037f

// The nearest whole number, within 4 million of zero.
static inline float kwi_nearest(float x) {
    const float large = x + KWI_NO_FRACTION;
    return large - KWI_NO_FRACTION;
}

// The nearest pixel. Halves, which are common, go up even after a rounding error.
static inline float kwi_snap(float x) {
    return kwi_nearest(x + KWI_SNAP_NUDGE);
}

static inline uint8_t kwi_fade_alpha(uint8_t alpha, float fade) {
    return fade > 0 ? (uint8_t)kwi_nearest(alpha * (1 - kw_min(fade, 1))) : alpha;
}

// The vertex colour for a colour as it is (zero is clear), and for a tint (zero is white) under a
// fade.
kw_color kwi_draw_plain_ink(const kw_draw *draw, kw_color color);
kw_color kwi_draw_ink(const kw_draw *draw, kw_color tint, float fade);

// What the current state fixes for a draw call with that texture.
kwi_pass kwi_draw_pass(kw_draw *draw, const kwi_texture *texture);

// Queues a quad that is in pixels of the target already. A NULL `cell` is plain colour.
void kwi_draw_placed_quad(kw_draw *draw, const kwi_quad *quad, const kwi_cell *cell, kw_color ink);

// Queues a triangle of a mesh, likewise. Its colours are premultiplied.
void kwi_draw_placed_triangle(kw_draw *draw, const kw_vertex corners[3], const kwi_cell *cell);

// Draws a quad in the current coordinates, unless it is out of sight or not finite. With `snap`,
// an upright one has its corners put on whole pixels.
void kwi_draw_quad(kw_draw *draw, const kwi_quad *quad, const kwi_cell *cell, kw_color ink,
                   bool snap);
void kwi_draw_gradient_quad(kw_draw *draw, const kwi_quad *quad, kw_color top, kw_color bottom,
                            bool snap);

// Neighbours that are given the same edge have no seam.
static inline kwi_quad kwi_quad_between(float left, float top, float right, float bottom) {
    return (kwi_quad){{{left, top}, {right, top}, {right, bottom}, {left, bottom}}};
}

// `across` and `down` go from the centre to the middles of two sides.
static inline kwi_quad kwi_quad_around(kw_vec2 center, kw_vec2 across, kw_vec2 down) {
    const kw_vec2 diagonal = kw_vec_add(across, down);
    const kw_vec2 other = kw_vec_sub(across, down);
    return (kwi_quad){{kw_vec_sub(center, diagonal), kw_vec_add(center, other),
                       kw_vec_add(center, diagonal), kw_vec_sub(center, other)}};
}

static inline void kwi_quad_snap(kwi_quad *quad) {
    for (int i = 0; i < 4; i++) {
        quad->corners[i] = kw_vec(kwi_snap(quad->corners[i].x), kwi_snap(quad->corners[i].y));
    }
}

static inline kwi_quad kwi_quad_of(kw_rect rect) {
    return kwi_quad_between(rect.x, rect.y, rect.x + rect.w, rect.y + rect.h);
}

#endif
