// Named animations: those of kw_sheet_define, and the tags of an Aseprite file.
#include "draw/sprites/sheet.h"

#include <string.h>

static kw_sheet_info info_of(const kw_draw *draw, const kwi_sheet *sheet) {
    return sheet->image.asset.bits ? kw_image_sheet_info(draw->desc.assets, sheet->image)
                                   : (kw_sheet_info){0};
}

kw_vec2 kwi_sheet_origin(const kw_draw *draw, const kwi_sheet *sheet, int32_t frame) {
    const kw_sheet_info info = info_of(draw, sheet);
    if (!info.pivot) {
        return kw_vec(0, 0);
    }
    const kw_vec2 pivot = kw_sheet_pivot(&info, frame);
    return kw_vec(pivot.x / (float)info.frame_width, pivot.y / (float)info.frame_height);
}

kw_sprite_desc kwi_sheet_animate(kw_draw *draw, const kwi_sheet *sheet,
                                 const kw_sprite_desc *desc) {
    kw_sprite_desc still = *desc;
    still.animation = NULL;
    for (int32_t i = 0; i < sheet->animation_count; i++) {
        if (strcmp(sheet->animations[i].name, desc->animation) == 0) {
            still.frame = kw_animation_frame(&sheet->animations[i].animation, desc->frame);
            return still;
        }
    }
    const kw_sheet_info info = info_of(draw, sheet);
    for (int32_t i = 0; i < info.clip_count; i++) {
        if (strcmp(info.clips[i].name, desc->animation) == 0) {
            still.frame = kw_clip_frame(&info.clips[i], desc->frame);
            still.origin = kw_vec_add(still.origin, kwi_sheet_origin(draw, sheet, still.frame));
            return still;
        }
    }
    if (!sheet->is_missing) {
        kw_error problem;
        kw_error_set(&problem, KW_ERROR_NOT_FOUND, "%s: %s '%s'", sheet->name,
                     info.clips ? "it has no tag" : "kw_sheet_define named no animation",
                     desc->animation);
        kwi_draw_report(draw, &problem);
    }
    still.frame = 0;
    return still;
}
