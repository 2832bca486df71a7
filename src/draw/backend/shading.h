// The data that only a back end with shaders takes: swarms, kept quads, and materials' uniforms.
//
// A swarm's columns are uploaded as they are, dead rows included. With them goes a table of row
// groups, styles and volleys, and for a kind that plays a clip, each volley's frame. From those the
// vertex shader finds whether a row is alive and how it looks, so the processor does nothing for
// each bullet.
#ifndef KOWAZA_DRAW_SHADING_H
#define KOWAZA_DRAW_SHADING_H

#include "draw/backend/texture.h"

// A point (x, y) goes to origin + x * across + y * down.
typedef struct kwi_transform {
    kw_vec2 across, down, origin;
} kwi_transform;

typedef struct kwi_vertex_store {
    uint32_t handle;
    size_t capacity;    // bytes
    uint64_t filled_at; // the device's `frame`
} kwi_vertex_store;

// Columns or instances, and their table, on the device. The zero value is empty.
typedef struct kwi_device_buffer {
    kwi_vertex_store vertices;
    kwi_vertex_store spare; // they take turns, since the device may still be reading the last one
    uint32_t table;
} kwi_device_buffer;

enum { KWI_GROUP_ROWS = 32 };

// A bit for each of 32 rows.
typedef struct kwi_row_group {
    uint32_t alive;
    uint32_t starts;         // the row is the first of its volley
    uint32_t volleys_before; // that start in earlier groups
    uint32_t unused;
} kwi_row_group;

typedef struct kwi_table_style {
    kw_color tint;   // straight, and never all zeros for white
    kw_color flash;  // see kw_effects
    uint16_t frame;  // of the sheet, at which the animation starts
    uint16_t margin; // pixels that an outline adds on each side of a frame
    int32_t lifetime;
    float scale;
    float time_scale;
    float spin;
    uint16_t left, top; // of its block of frames, in pixels of the texture
} kwi_table_style;

typedef struct kwi_table_volley {
    uint32_t style;
    int32_t age;
} kwi_table_volley;

// What all bullets of a swarm share.
typedef struct kwi_swarm_look {
    int32_t first_style, first_volley; // where those parts start, in entries of the table
    int32_t first_frame;               // likewise, or 0 without a clip
    int32_t column_count;              // 2 for positions, 4 with velocities, 5 with tags
    uint32_t frozen_bit, reversed_bit; // of a tag; 0 without tags
    kw_vec2 frame_size;
    int32_t frame_count, columns; // of a block of frames
    int32_t gap;                  // pixels between its frames
    kw_animation animation;
    int32_t fade_out, appear;
    float appear_scale;
    float lag;
    bool turns; // to each bullet's heading
    bool adds;
} kwi_swarm_look;

// Where the contents of a buffer are drawn.
typedef struct kwi_buffer_draw {
    kwi_device_buffer buffer;
    kwi_transform transform;
    bool snaps; // corners go on whole pixels
    kwi_swarm_look swarm;
} kwi_buffer_draw;

// A compiled material.
typedef struct kwi_shader kwi_shader;

enum { KWI_UNIFORM_NAME_SIZE = 64, KWI_MAX_UNIFORMS = 32 };
enum { KWI_MAX_UNIFORM_FLOATS = 64, KWI_MAX_MATERIAL_TEXTURES = 8 };

// The value of one of a material's uniforms.
typedef struct kwi_setting {
    char name[KWI_UNIFORM_NAME_SIZE];
    const kwi_texture *texture;
    int32_t count;
    float values[KWI_MAX_UNIFORM_FLOATS]; // zeros after `count`
} kwi_setting;

#endif
