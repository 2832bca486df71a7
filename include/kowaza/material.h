// Materials: fragment shaders for sprites, kinds, canvases and the whole picture.
//
// A material is an asset in GLSL ES 3.00 that defines `vec4 material(vec2 uv)`; the manual's page
// on materials says what it is given. It is named as a sprite is: it loads on first use, and
// follows its file. A mistake is reported with its line, and the last good version, or none, is
// used. The software renderer draws without materials, and says so once.
#ifndef KOWAZA_MATERIAL_H
#define KOWAZA_MATERIAL_H

#include <kowaza/draw.h>

KW_BEGIN_DECLS

// Whether materials show. For a game that has another look to fall back on.
KW_API bool kw_draw_has_materials(const kw_draw *draw);

// Compiles a material now: from `source`, or if that is NULL from the asset of that name. It takes
// the place of whatever had the name; on failure that stays. Without OpenGL it is only read.
KW_API bool kw_material_define(kw_draw *draw, const char *name, const char *source,
                               kw_error *error);

// Draws what follows with a material, or with none for NULL. kw_draw_push saves it.
KW_API void kw_draw_set_material(kw_draw *draw, const char *name);

// Runs a material over all that is beneath the current layer or already on it, within the clip
// area: of the picture, or of the canvas that is being drawn on. Several calls make a chain.
KW_API void kw_draw_filter(kw_draw *draw, const char *material);

// ---- Uniforms. A value holds for what is drawn after it is set, and across reloads. It starts as
// zero, or as a white texture.

KW_API void kw_material_set(kw_draw *draw, const char *material, const char *uniform, float value);
KW_API void kw_material_set_vec(kw_draw *draw, const char *material, const char *uniform,
                                kw_vec2 value);

// For a vec3, or a vec4 with straight alpha, each part from 0 to 1.
KW_API void kw_material_set_color(kw_draw *draw, const char *material, const char *uniform,
                                  kw_color value);

// Up to 64 numbers, for any vector, matrix or array. Ints and bools take them too.
KW_API void kw_material_set_floats(kw_draw *draw, const char *material, const char *uniform,
                                   const float *values, int32_t count);

// For a sampler2D. `sprite` is an image, a canvas, or a sheet, whose first frame is taken. The
// texture repeats, and has premultiplied alpha.
KW_API void kw_material_set_texture(kw_draw *draw, const char *material, const char *uniform,
                                    const char *sprite);

// ---- Filters that come with the library. Each works as kw_draw_filter does. `desc` may be NULL.

typedef struct kw_bloom_desc {
    float threshold; // what is brighter glows, from 0 to 1; 0 means 0.7, and below 0 everything
    float strength;  // 0 means 1
    float radius;    // pixels, up to 64; 0 means 16
} kw_bloom_desc;

KW_API void kw_draw_bloom(kw_draw *draw, const kw_bloom_desc *desc);

typedef struct kw_shock_wave_desc {
    kw_vec2 center; // in the current coordinates, as the lengths are
    float radius;   // of the middle of the ring; let it grow from frame to frame
    float width;    // of the ring; 0 means 48
    float strength; // the most by which it shifts the picture; 0 means 8
    float fade;     // from 0 (full strength) to 1 (none)
} kw_shock_wave_desc;

KW_API void kw_draw_shock_wave(kw_draw *draw, const kw_shock_wave_desc *desc);

// For each member 0 means the default, and below 0 none.
typedef struct kw_crt_desc {
    float curvature; // how far the corners bend in, as a share of the size; 0.04
    float scanlines; // how much darker every other row is; 0.25
    float vignette;  // how much darker the corners are; 0.35
    float fringe;    // pixels by which red and blue miss green; 0.5
} kw_crt_desc;

KW_API void kw_draw_crt(kw_draw *draw, const kw_crt_desc *desc);

KW_END_DECLS

#endif
