// A small painter for pixel art. Sprites are built from lit solids, in one palette of five-tone
// ramps, so that they all look as if the same moon shone on them.
#ifndef SAUCER_PAINT_H
#define SAUCER_PAINT_H

#include <kowaza/kowaza.h>

#define INK 0x0B0820 // outlines and the deepest shade

typedef enum material { STEEL, IRON, GOLD, RED, OLIVE, MINT, GLASS, VIOLET, PINK, BONE } material;

// One frame of a sheet. Solids are placed from its centre, and pixels from its top left.
typedef struct canvas {
    kw_color *pixels;
    int32_t width, height, stride;
    float zoom; // of solids
    int32_t frame;
    float turn; // how far the frame is through its animation, from 0 to KW_TAU
} canvas;

typedef struct sheet {
    const char *name; // NULL ends a list
    int32_t width, height, frames;
    void (*paint)(canvas *c);
    float zoom; // 0 means 1
} sheet;

extern const sheet actor_sheets[], boss_sheets[], effect_sheets[], backdrop_sheets[];

// Solids.
void ball(canvas *c, float x, float y, float radius_x, float radius_y, material m);
void rod(canvas *c, kw_vec2 from, kw_vec2 to, float from_radius, float to_radius, material m);
void fin(canvas *c, kw_vec2 first, kw_vec2 second, kw_vec2 third, material m);
void slab(canvas *c, float x, float y, float width, float height, material m);

// A flat disc, a soft light, and the dark line around all that is painted so far.
void dot(canvas *c, float x, float y, float radius, uint32_t rgb);
void glow(canvas *c, float x, float y, float radius, uint32_t rgb);
void outline(canvas *c);

// Pixels. They wrap around sideways, so that backdrops tile.
void put(canvas *c, int32_t x, int32_t y, uint32_t rgb, float alpha);
void put_rect(canvas *c, kw_recti rect, uint32_t rgb, float alpha);
kw_vec2 from_centre(const canvas *c, int32_t x, int32_t y);

uint32_t mix(uint32_t from, uint32_t to, float amount);
uint32_t tone(material m, float light, int32_t x, int32_t y);

// `value`, from 0 to 1, rounded to one of `steps` levels by an ordered dither.
float dither(float value, int32_t steps, int32_t x, int32_t y);

// From 0 to 1, and always the same for the same pair.
float chance(int32_t a, int32_t b);

#endif
