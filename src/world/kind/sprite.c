#include "world/kind/sprite.h"

static bool get_sheet_frame(const kw_world *world, const char *name, int32_t frame,
                            kw_pixels *pixels) {
    return world->desc.sheet_source(world->desc.sprite_context, name, frame, pixels);
}

bool kwi_kind_has_sheet(const kw_world *world, const kw_kind_desc *desc) {
    kw_pixels first;
    return desc->mask_from_sprite && desc->sprite && world->desc.sheet_source &&
           get_sheet_frame(world, desc->sprite, 0, &first);
}

static bool cut_image(kwi_sprite_frames *frames, const kw_kind_desc *desc, kw_error *error) {
    const kw_world_desc *game = &frames->world->desc;
    const kw_pixels *image = &frames->image;
    if (!desc->sprite || !game->sprite_source) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "`mask_from_sprite` needs a `sprite`, and the world a `sprite_source`");
    }
    kw_sheet_info own = {0}; // the frames of an Aseprite file
    if ((game->clip_source &&
         !game->clip_source(game->sprite_context, desc->sprite, &own, error)) ||
        !game->sprite_source(game->sprite_context, desc->sprite, &frames->image, error)) {
        return false;
    }
    // Terrain is the whole picture.
    const int32_t whole_width = own.frame_count > 0 ? own.frame_width : image->width;
    const int32_t whole_height = own.frame_count > 0 ? own.frame_height : image->height;
    frames->width = desc->frame_width > 0 && !desc->terrain ? desc->frame_width : whole_width;
    frames->height = desc->frame_height > 0 && !desc->terrain ? desc->frame_height : whole_height;
    if (frames->width < 1 || frames->height < 1 || frames->width > image->width ||
        frames->height > image->height) {
        return kw_error_set(error, KW_ERROR_INVALID, "%s holds no frame of %d by %d pixels",
                            desc->sprite, (int)frames->width, (int)frames->height);
    }
    frames->count = (image->width / frames->width) * (image->height / frames->height);
    return true;
}

bool kwi_sprite_frames_open(kwi_sprite_frames *frames, const kw_world *world,
                            const kw_kind_desc *desc, bool from_sheet, kw_error *error) {
    *frames = (kwi_sprite_frames){.world = world, .name = desc->sprite, .from_sheet = from_sheet};
    if (!from_sheet) {
        return cut_image(frames, desc, error);
    }
    kw_pixels pixels;
    while (get_sheet_frame(world, desc->sprite, frames->count, &pixels)) {
        frames->count++;
    }
    return true;
}

kw_mask *kwi_sprite_frames_mask(const kwi_sprite_frames *frames, int32_t frame, kw_error *error) {
    kw_mask_desc cut = {.pixels = frames->image, .allocator = frames->world->desc.allocator};
    if (frames->from_sheet) {
        get_sheet_frame(frames->world, frames->name, frame, &cut.pixels);
    } else {
        const int32_t columns = frames->image.width / frames->width;
        cut.area = (kw_recti){frame % columns * frames->width, frame / columns * frames->height,
                              frames->width, frames->height};
    }
    return kw_mask_create(&cut, error);
}
