// The pixels that `mask_from_sprite` makes masks of.
#ifndef KOWAZA_WORLD_KIND_SPRITE_H
#define KOWAZA_WORLD_KIND_SPRITE_H

#include "world/core/state.h"

// The frames of a sheet that the game has defined, or else of an image that the kind cuts up.
typedef struct kwi_sprite_frames {
    const kw_world *world;
    const char *name;
    int32_t count;
    bool from_sheet;
    kw_pixels image;
    int32_t width, height; // of one frame of the image
} kwi_sprite_frames;

// Whether the kind takes its masks from a sprite, and the game has defined a sheet of that name.
bool kwi_kind_has_sheet(const kw_world *world, const kw_kind_desc *desc);

bool kwi_sprite_frames_open(kwi_sprite_frames *frames, const kw_world *world,
                            const kw_kind_desc *desc, bool from_sheet, kw_error *error);

// A new mask, for kw_mask_destroy. NULL on failure.
kw_mask *kwi_sprite_frames_mask(const kwi_sprite_frames *frames, int32_t frame, kw_error *error);

#endif
