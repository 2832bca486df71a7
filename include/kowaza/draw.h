// Drawing sprites and shapes. Text is in <kowaza/text.h>, and worlds in <kowaza/draw_world.h>.
//
// Positions are logical pixels, x right and y down; angles are radians, clockwise. Higher layers
// cover lower ones, and within a layer later calls cover earlier ones. A drawing call never fails:
// a problem is reported once, and something visible stands in. Use a kw_draw from one thread.
#ifndef KOWAZA_DRAW_H
#define KOWAZA_DRAW_H

#include <kowaza/image.h>
#include <kowaza/maths.h>

KW_BEGIN_DECLS

typedef struct kw_draw kw_draw;

// ---- The context. An app makes one for its window, and begins and shows its frames.

enum { KW_DRAW_MAX_SIZE = 8192 }; // pixels along a side of the frame or of a canvas

typedef struct kw_draw_desc {
    int32_t width, height; // the logical size; 0 means 640 by 480
    kw_assets *assets;     // where names are looked up; it must outlive the context. May be NULL
    bool smooth;           // blend the pixels of scaled and turned sprites; off keeps them sharp
    // Told of each problem once, such as a missing image. NULL prints to standard error.
    void (*report)(void *context, const kw_error *problem);
    void *report_context;
    const kw_allocator *allocator;
} kw_draw_desc;

// A context that draws in memory, and needs no display. `desc` may be NULL. NULL on failure.
KW_API kw_draw *kw_draw_create(const kw_draw_desc *desc, kw_error *error);

// Also frees its fonts and canvases, and releases its images. NULL is ignored.
KW_API void kw_draw_destroy(kw_draw *draw);

// Starts a frame of one opaque colour (zero is black), on layer 0 with nothing pushed.
KW_API void kw_draw_begin(kw_draw *draw, kw_color background);

// Hands what is drawn so far to the renderer. What follows covers it, whatever its layer.
KW_API void kw_draw_flush(kw_draw *draw);

// Flushes, and gives the frame at its logical size. The pixels belong to the context, until the
// next call of this function.
KW_API bool kw_draw_read_pixels(kw_draw *draw, kw_pixels *pixels, kw_error *error);

// The whole frame, or the canvas that is being drawn on: {0, 0, width, height}.
KW_API kw_rect kw_draw_bounds(const kw_draw *draw);

typedef struct kw_draw_stats {
    int32_t draw_calls;     // runs of quads that share a texture, blending and clip area
    int32_t sprites;        // quads: sprites, tiles, glyphs and pieces of shapes
    int32_t atlas_pages;    // textures that hold images and glyphs
    const char *renderer;   // "opengl", "opengles" or "software"
    int32_t uploaded_quads; // handed to the renderer one by one: not swarms, nor unchanged terrain
} kw_draw_stats;

// The counts of the last frame that was shown or read.
KW_API kw_draw_stats kw_draw_get_stats(const kw_draw *draw);

// ---- State: the layer, the blend mode, anti-aliasing, the transform and the clip area.

enum { KW_DRAW_MAX_DEPTH = 32 };

// Saves and restores them all. More than KW_DRAW_MAX_DEPTH pushes, or a pop too many, asserts.
KW_API void kw_draw_push(kw_draw *draw);
KW_API void kw_draw_pop(kw_draw *draw);

// These hold for what follows. A frame starts on layer 0, with KW_BLEND_ALPHA.
KW_API void kw_draw_set_layer(kw_draw *draw, int32_t layer);
KW_API void kw_draw_set_blend(kw_draw *draw, kw_blend blend);

// Gives the shapes that follow soft edges, and lets them lie between pixels. A frame starts
// without.
KW_API void kw_draw_set_antialias(kw_draw *draw, bool antialias);

// Each changes the coordinates of what follows, within the transform so far.
KW_API void kw_draw_translate(kw_draw *draw, kw_vec2 offset);
KW_API void kw_draw_rotate(kw_draw *draw, float angle);
KW_API void kw_draw_scale(kw_draw *draw, kw_vec2 factor);

// Narrows the clip area to `area`, rounded to pixels. Under a rotation, to the box around it.
KW_API void kw_draw_clip(kw_draw *draw, kw_rect area);

// ---- Sprites. `name` is a sheet, a canvas, or an image among the assets, loaded on first use.

typedef struct kw_named_animation {
    const char *name;
    kw_animation animation;
} kw_named_animation;

typedef struct kw_sheet_desc {
    const char *file; // an image among the assets; NULL means the sheet's own name
    kw_pixels pixels; // instead of a file, for a picture that the game computes
    kw_grid grid;
    kw_color color_key; // pixels of this colour become clear; all zeros is none
    const kw_named_animation *animations;
    int32_t animation_count;
} kw_sheet_desc;

// Says how an image is cut into frames and animated, and loads it now. Everything is copied. The
// sheet takes the place of whatever had its name; on failure that stays.
KW_API bool kw_sheet_define(kw_draw *draw, const char *name, const kw_sheet_desc *desc,
                            kw_error *error);

// Frees a sheet, a canvas or an image that was loaded by name. An unknown name is ignored.
KW_API void kw_draw_forget(kw_draw *draw, const char *name);

enum { KW_MAX_PALETTES = 1024, KW_MAX_PALETTE_COLORS = 256 };

// Defines a palette swap, numbered from 1 and below KW_MAX_PALETTES, for kw_effects: pixels whose
// red, green and blue are those of `from[i]` become `to[i]`. The colours are copied.
KW_API bool kw_palette_define(kw_draw *draw, int32_t palette, const kw_color *from,
                              const kw_color *to, int32_t count, kw_error *error);

typedef struct kw_sprite_desc {
    kw_vec2 pos;           // where the origin goes
    int32_t frame;         // on a sheet; it wraps around
    const char *animation; // the sheet's, or a tag; `frame` then counts steps since it began
    float angle;           // about the origin
    kw_vec2 scale;         // zero means (1, 1); one zero alone flattens the sprite
    kw_vec2 origin;        // from the centre, in frame sizes: (-0.5, -0.5) is the top left corner
    kw_flip flip;          // about the origin
    kw_color tint;         // multiplies the colours; zero means white
    float fade;            // from 0 (solid) to 1 (invisible)
    kw_recti part;         // draws only these pixels of the frame; zero means all
    kw_effects effects;
} kw_sprite_desc;

// `desc` may be NULL.
KW_API void kw_draw_sprite(kw_draw *draw, const char *name, const kw_sprite_desc *desc);

// The size of one frame in pixels. That of the placeholder for a missing image.
KW_API kw_vec2 kw_draw_sprite_size(kw_draw *draw, const char *name);

typedef struct kw_backdrop_desc {
    kw_rect area;   // zero means kw_draw_bounds
    kw_vec2 scroll; // pixels; the picture moves the other way. Scale it down for parallax
    int32_t frame;
    float scale;     // 0 means 1
    bool one_row;    // repeat sideways only
    bool one_column; // repeat up and down only
    kw_color tint;   // zero means white
    float fade;
} kw_backdrop_desc;

// Fills an area with copies of an image, the first at its top left corner. `desc` may be NULL.
KW_API void kw_draw_backdrop(kw_draw *draw, const char *name, const kw_backdrop_desc *desc);

typedef struct kw_strip_desc {
    const kw_vec2 *points; // the middle line; fewer than 2 draw nothing
    int32_t count;
    float width; // pixels; 0 means the frame's height
    int32_t frame;
    kw_color tint; // zero means white
    float fade;
} kw_strip_desc;

// Stretches an image along a line, with its left edge at the first point: a laser or a trail.
// A NULL `name` draws the plain tint.
KW_API void kw_draw_strip(kw_draw *draw, const char *name, const kw_strip_desc *desc);

typedef struct kw_vertex {
    kw_vec2 pos;
    kw_vec2 uv;     // on the frame, from (0, 0) at its top left to (1, 1)
    kw_color color; // multiplies the colours; zero means white
} kw_vertex;

typedef struct kw_mesh_desc {
    const kw_vertex *vertices;
    int32_t vertex_count;
    const uint16_t *indices; // three for each triangle; NULL takes the vertices in order
    int32_t index_count;
    int32_t frame;
    float fade;
} kw_mesh_desc;

// Draws triangles with an image stretched over them. A NULL `name` draws their plain colours.
KW_API void kw_draw_mesh(kw_draw *draw, const char *name, const kw_mesh_desc *desc);

// ---- Shapes. A zero colour is clear. A thickness is in pixels (0 means 1), measured inwards.

KW_API void kw_draw_line(kw_draw *draw, kw_vec2 from, kw_vec2 to, float thickness, kw_color color);
KW_API void kw_draw_triangle(kw_draw *draw, kw_vec2 a, kw_vec2 b, kw_vec2 c, kw_color color);
KW_API void kw_draw_rect(kw_draw *draw, kw_rect rect, kw_color color);
KW_API void kw_draw_rect_outline(kw_draw *draw, kw_rect rect, float thickness, kw_color color);
KW_API void kw_draw_circle(kw_draw *draw, kw_vec2 center, float radius, kw_color color);
KW_API void kw_draw_circle_outline(kw_draw *draw, kw_vec2 center, float radius, float thickness,
                                   kw_color color);

// A rectangle that blends from one colour to another.
KW_API void kw_draw_gradient(kw_draw *draw, kw_rect rect, kw_color top, kw_color bottom);

// Covers the clip area with a colour (zero is black), by an amount from 0 (not at all) to 1.
KW_API void kw_draw_fade(kw_draw *draw, kw_color color, float amount);

// ---- Canvases: images that a game draws on, and then uses by name like any sprite.

// Makes a clear canvas, in place of whatever had its name. kw_draw_forget frees it.
KW_API bool kw_canvas_create(kw_draw *draw, const char *name, int32_t width, int32_t height,
                             kw_error *error);

// Sends drawing to the canvas, with a fresh state, until kw_canvas_end. Canvases do not nest, and
// one cannot be drawn on itself: either asserts, as does a name that is no canvas. A frame shows a
// canvas as it is when that frame is flushed.
KW_API void kw_canvas_begin(kw_draw *draw, const char *name, bool clear);
KW_API void kw_canvas_end(kw_draw *draw);

// True until it is first drawn on, and again after the renderer has lost its textures.
KW_API bool kw_canvas_is_blank(const kw_draw *draw, const char *name);

KW_END_DECLS

#endif
