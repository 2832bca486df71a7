// Everything that is drawn by name: images, sheets and canvases.
#ifndef KOWAZA_DRAW_SHEET_H
#define KOWAZA_DRAW_SHEET_H

#include "draw/context/context.h"

typedef struct kwi_sheet {
    struct kwi_sheet *next; // with the same hash
    char *name;
    kw_grid asked;          // the grid as it was given: one image may be cut in several ways
    bool is_defined;        // by the game, and so the answer to its name whatever grid is asked for
    bool answers_bare_name; // it has been found by its name with no grid
    bool is_missing;        // drawn as the placeholder

    // One of these three holds the picture.
    kw_image image;
    kw_color *own_pixels;
    kwi_texture *canvas;

    uint32_t image_version;
    kw_pixels own_view;
    kwi_cell canvas_cell;
    bool is_blank; // a canvas that waits to be drawn on

    kw_grid grid;
    kw_vec2 size; // of a frame
    int32_t frame_count;
    kwi_slot *frames;
    kwi_slot alone;                 // its first frame as a texture by itself, for materials
    struct kwi_variant *variants;   // see variant.h
    kw_named_animation *animations; // their names follow them, in the same block
    int32_t animation_count;
} kwi_sheet;

enum { KWI_SHEET_BUCKETS = 1024 };

typedef struct kwi_sheets {
    kwi_sheet *buckets[KWI_SHEET_BUCKETS];
    kwi_sheet *recent; // the last one that was found
    kwi_sheet placeholder;
    kwi_slot placeholder_frame;
    uint64_t assets_version;
} kwi_sheets;

// ---- sheet_table.c

// NULL when there is none.
kwi_sheet *kwi_sheet_find(const kwi_sheets *sheets, const char *name, const kw_grid *grid);

// An empty sheet that is not in the table yet. NULL when out of memory.
kwi_sheet *kwi_sheet_create(kw_draw *draw, const char *name, kw_error *error);
void kwi_sheet_destroy(kw_draw *draw, kwi_sheet *sheet);

// The table takes the sheet. A defined one replaces all others of its name.
void kwi_sheet_insert(kw_draw *draw, kwi_sheet *sheet);

void kwi_sheets_visit(kw_draw *draw, void (*visit)(kw_draw *draw, kwi_sheet *sheet));

// ---- sheet.c

// Loads the image if need be. Never NULL: trouble is reported, and gives the placeholder.
// A NULL `grid` is one frame.
kwi_sheet *kwi_sheet_get(kw_draw *draw, const char *name, const kw_grid *grid);

// Frames wrap around.
static inline int32_t kwi_wrap_frame(int64_t frame, int32_t count) {
    return (int32_t)(frame >= 0 && frame < count ? frame : (frame % count + count) % count);
}

// The pixels of a frame of a sheet that is no canvas. They have no data if the file has just been
// reloaded with fewer frames.
kw_pixels kwi_sheet_frame(const kw_draw *draw, const kwi_sheet *sheet, int32_t frame);

// Where a frame is if it is in the atlas already, and otherwise NULL.
static inline const kwi_cell *kwi_sheet_placed_cell(const kw_draw *draw, const kwi_sheet *sheet,
                                                    int32_t frame) {
    const bool is_placed = (uint32_t)frame < (uint32_t)sheet->frame_count && !sheet->is_missing &&
                           kwi_atlas_holds(&draw->atlas, &sheet->frames[frame]);
    return is_placed ? &sheet->frames[frame].cell : NULL;
}

// Where a frame is, after putting it in the atlas if need be. NULL when that fails.
const kwi_cell *kwi_sheet_cell(kw_draw *draw, kwi_sheet *sheet, int32_t frame);

// Catches up with files that have changed or appeared. Call it between frames.
void kwi_sheets_refresh(kw_draw *draw);

// ---- animation.c

// `desc` with its named animation turned into a frame, and a tag's pivot added to its origin.
kw_sprite_desc kwi_sheet_animate(kw_draw *draw, const kwi_sheet *sheet, const kw_sprite_desc *desc);

// The pivot of a frame, in the units of a sprite's `origin`.
kw_vec2 kwi_sheet_origin(const kw_draw *draw, const kwi_sheet *sheet, int32_t frame);

#endif
