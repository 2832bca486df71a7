// The values that a game gives a material's uniforms. They are kept by name, and so outlast a
// reload.
#include "draw/material/material.h"

#include "draw/sprites/sheet.h"

static void complain(kw_draw *draw, const kwi_material *material, const char *uniform,
                     const char *cause) {
    kw_error problem;
    kw_error_set(&problem, KW_ERROR_INVALID, "%s: uniform '%s' %s", material->name, uniform, cause);
    kwi_draw_report(draw, &problem);
}

// The number of the setting, or -1. The compiler drops a uniform that has no effect, which is no
// mistake, so a misspelt name is looked for in the text.
static int32_t find_setting(kw_draw *draw, kwi_material *material, const char *uniform) {
    KW_ASSERT(uniform, "a uniform has no name");
    kwi_binding *binding = &material->binding;
    for (uint32_t i = 0; i < binding->setting_count; i++) {
        if (strcmp(binding->settings[i].name, uniform) == 0) {
            return (int32_t)i;
        }
    }
    if (binding->setting_count == KWI_MAX_UNIFORMS || strlen(uniform) >= KWI_UNIFORM_NAME_SIZE) {
        complain(draw, material, uniform, "is one too many, or its name is too long");
        return -1;
    }
    const bool is_member = strpbrk(uniform, ".[") != NULL; // of a struct
    if (material->source && !is_member && !kwi_material_mentions(material->source, uniform)) {
        complain(draw, material, uniform, "is not declared");
    }
    memcpy(binding->settings[binding->setting_count].name, uniform, strlen(uniform) + 1);
    return (int32_t)binding->setting_count++;
}

void kw_material_set_floats(kw_draw *draw, const char *material, const char *uniform,
                            const float *values, int32_t count) {
    kwi_material *found = kwi_material_get(draw, material);
    const int32_t index = found ? find_setting(draw, found, uniform) : -1;
    if (index < 0) {
        return;
    }
    if (count < 1 || count > KWI_MAX_UNIFORM_FLOATS) {
        complain(draw, found, uniform, "takes from 1 to 64 numbers");
        return;
    }
    kwi_setting *setting = &found->binding.settings[index];
    const size_t size = (size_t)count * sizeof *values;
    if (count != setting->count || memcmp(setting->values, values, size) != 0) {
        memset(setting->values, 0, sizeof setting->values);
        memcpy(setting->values, values, size);
        setting->count = count;
        found->binding.copied_to = NULL;
    }
}

void kw_material_set(kw_draw *draw, const char *material, const char *uniform, float value) {
    kw_material_set_floats(draw, material, uniform, &value, 1);
}

void kw_material_set_vec(kw_draw *draw, const char *material, const char *uniform, kw_vec2 value) {
    kw_material_set_floats(draw, material, uniform, (const float[]){value.x, value.y}, 2);
}

void kw_material_set_color(kw_draw *draw, const char *material, const char *uniform,
                           kw_color value) {
    const float full = UINT8_MAX;
    const float parts[] = {value.r / full, value.g / full, value.b / full, value.a / full};
    kw_material_set_floats(draw, material, uniform, parts, KW_COUNT(parts));
}

// It is not on a page of the atlas, since it must repeat. NULL on failure.
static const kwi_texture *texture_of(kw_draw *draw, const char *sprite) {
    kwi_sheet *sheet = kwi_sheet_get(draw, sprite, NULL);
    if (sheet->canvas || sheet->is_missing) {
        return sheet->canvas;
    }
    if (kwi_atlas_holds(&draw->atlas, &sheet->alone)) {
        return sheet->alone.cell.texture;
    }
    const kw_pixels pixels = kwi_sheet_frame(draw, sheet, 0);
    kw_error problem;
    if (pixels.data &&
        !kwi_atlas_add_alone(&draw->atlas, &draw->device, &pixels, &sheet->alone, &problem)) {
        kw_error_prefix(&problem, "%s", sprite);
        kwi_draw_report(draw, &problem);
    }
    return kwi_atlas_holds(&draw->atlas, &sheet->alone) ? sheet->alone.cell.texture : NULL;
}

void kwi_material_find_textures(kw_draw *draw, kwi_material *material) {
    kwi_binding *binding = &material->binding;
    for (uint32_t i = 0; i < binding->setting_count; i++) {
        binding->settings[i].texture =
            material->sprites[i] ? texture_of(draw, material->sprites[i]) : NULL;
    }
    binding->copied_to = NULL;
    material->picture_version = kwi_draw_picture_version(draw);
}

void kw_material_set_texture(kw_draw *draw, const char *material, const char *uniform,
                             const char *sprite) {
    KW_ASSERT(sprite, "a sprite has no name");
    kwi_material *found = kwi_material_get(draw, material);
    const int32_t index = found ? find_setting(draw, found, uniform) : -1;
    if (index < 0 || (found->sprites[index] && strcmp(found->sprites[index], sprite) == 0)) {
        return;
    }
    const size_t size = strlen(sprite) + 1;
    char *copy = KW_ALLOC(draw->desc.allocator, size);
    if (!copy) {
        complain(draw, found, uniform, "was not set: out of memory");
        return;
    }
    kw_free(draw->desc.allocator, found->sprites[index]);
    found->sprites[index] = memcpy(copy, sprite, size);
    kwi_material_find_textures(draw, found);
}
