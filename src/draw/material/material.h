// Materials, found by name, with their shaders and the values of their uniforms.
#ifndef KOWAZA_DRAW_MATERIAL_MATERIAL_H
#define KOWAZA_DRAW_MATERIAL_MATERIAL_H

#include "draw/context/context.h"

#include <kowaza/material.h>

typedef struct kwi_material {
    struct kwi_material *next;
    kwi_binding binding;
    char *source;     // the last that compiled, or NULL
    bool is_defined;  // by a text, and so no asset
    bool is_compiled; // or has failed to, on this device
    kw_asset asset;
    uint32_t asset_version;
    uint64_t next_look;              // the frame on which its file is next looked at
    uint64_t picture_version;        // when its textures were last found
    char *sprites[KWI_MAX_UNIFORMS]; // by setting: the name of a texture, or NULL
    char name[];
} kwi_material;

// ---- source.c

// Its data is the text that kwi_material_clean gives.
extern const kw_asset_type kwi_material_asset;

// A shader's text as every driver takes it, with each line where it was. Free it with kw_free.
// NULL on failure.
char *kwi_material_clean(const kw_allocator *allocator, const char *text, size_t size,
                         kw_error *error);

// Whether `word` is one of the identifiers in a cleaned text.
bool kwi_material_mentions(const char *source, const char *word);

// ---- material.c

// Loads or reloads it if need be. NULL without OpenGL or memory. Trouble is reported.
kwi_material *kwi_material_get(kw_draw *draw, const char *name);

// The same for one of the library's own.
kwi_material *kwi_material_get_builtin(kw_draw *draw, const char *name, const char *source);

// Frees the shaders that were replaced, or all of them. None of those may be queued.
void kwi_materials_drop_shaders(kw_draw *draw, bool all);
void kwi_materials_free(kw_draw *draw);

// ---- uniforms.c

void kwi_material_find_textures(kw_draw *draw, kwi_material *material);

// ---- filter.c

// One step of a filter, which reads one texture through a material, into another.
typedef struct kwi_filter_step {
    kwi_material *material; // NULL copies
    const kwi_texture *from;
    kw_recti from_area;
    kwi_texture *to;
    kw_recti to_area;
    bool adds; // otherwise it replaces
} kwi_filter_step;

void kwi_filter_queue(kw_draw *draw, const kwi_filter_step *step);

// A texture that belongs to the current target, for a filter to work in. NULL on failure, which is
// reported.
kwi_texture *kwi_filter_scratch(kw_draw *draw, kwi_scratch which);

void kwi_filter_run(kw_draw *draw, kwi_material *material);

#endif
