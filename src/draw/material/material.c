// Finding, compiling and reloading materials.
#include "draw/material/material.h"

enum { RETRY_FRAMES = 120 }; // between two looks for a missing file

bool kw_draw_has_materials(const kw_draw *draw) {
    return kwi_device_has_shaders(&draw->device);
}

static kwi_material *find_or_add(kw_draw *draw, const char *name, kw_error *error) {
    KW_ASSERT(name, "a material has no name");
    for (kwi_material *material = draw->materials; material; material = material->next) {
        if (strcmp(material->name, name) == 0) {
            return material;
        }
    }
    const size_t name_size = strlen(name) + 1;
    kwi_material *material = KW_ALLOC(draw->desc.allocator, sizeof *material + name_size);
    if (!material) {
        kw_error_set(error, KW_ERROR_MEMORY, "%s: out of memory", name);
        return NULL;
    }
    memset(material, 0, sizeof *material);
    memcpy(material->name, name, name_size);
    material->next = draw->materials;
    draw->materials = material;
    return material;
}

// The shader that it had may still be queued, so that is freed when the next frame begins.
static bool compile(kw_draw *draw, kwi_material *material, const char *source, kw_error *error) {
    material->is_compiled = true;
    if (!kw_draw_has_materials(draw)) {
        return true;
    }
    if (!kw_buffer_reserve(&draw->retired_shaders, sizeof(void *))) {
        draw->retired_shaders.failed = false; // it keeps its contents
        return kw_error_set(error, KW_ERROR_MEMORY, "%s: out of memory", material->name);
    }
    kwi_shader *shader =
        draw->device.backend->create_shader(&draw->device, material->name, source, error);
    if (shader && material->binding.shader) {
        kw_buffer_pointer(&draw->retired_shaders, material->binding.shader);
    }
    material->binding.shader = shader ? shader : material->binding.shader;
    return shader != NULL;
}

// On failure the material stays as it was.
static bool take_text(kw_draw *draw, kwi_material *material, const char *text, kw_error *error) {
    char *source = kwi_material_clean(draw->desc.allocator, text, strlen(text), error);
    if (!source) {
        return kw_error_prefix(error, "%s", material->name);
    }
    const bool compiled = compile(draw, material, source, error);
    kw_free(draw->desc.allocator, compiled ? material->source : source);
    material->source = compiled ? source : material->source;
    return compiled;
}

static bool read_file(kw_draw *draw, kwi_material *material, kw_error *error) {
    kw_assets *assets = draw->desc.assets;
    if (!assets) {
        return kw_error_set(error, KW_ERROR_NOT_FOUND,
                            "%s: no such material, and no assets to load it from", material->name);
    }
    if (!material->asset.bits) {
        material->asset = kw_asset_load(assets, &kwi_material_asset, material->name, NULL, error);
    }
    material->asset_version = kw_asset_version(assets, material->asset);
    const char *text = kw_asset_data(assets, material->asset, &kwi_material_asset);
    return text && take_text(draw, material, text, error);
}

bool kw_material_define(kw_draw *draw, const char *name, const char *source, kw_error *error) {
    kwi_material *material = find_or_add(draw, name, error);
    if (!material ||
        !(source ? take_text(draw, material, source, error) : read_file(draw, material, error))) {
        return false;
    }
    material->is_defined = source != NULL;
    return true;
}

static bool file_needs_reading(kw_draw *draw, kwi_material *material) {
    if (material->is_defined || draw->frames_begun < material->next_look) {
        return false;
    }
    material->next_look = draw->frames_begun + (material->asset.bits ? 1 : RETRY_FRAMES);
    return !material->asset.bits ||
           kw_asset_version(draw->desc.assets, material->asset) != material->asset_version;
}

static void bring_up_to_date(kw_draw *draw, kwi_material *material) {
    kw_error problem;
    if (!material->is_compiled && material->source &&
        !compile(draw, material, material->source, &problem)) {
        kwi_draw_report(draw, &problem);
    }
    const uint32_t version = material->asset_version;
    if (file_needs_reading(draw, material) && !read_file(draw, material, &problem)) {
        // Each save that fails is news, even if it repeats an earlier mistake.
        (version == material->asset_version ? kwi_draw_report : kwi_draw_tell)(draw, &problem);
    }
    if (material->asset_version != version) {
        material->next_look = draw->frames_begun + 1;
    }
    if (material->picture_version != kwi_draw_picture_version(draw)) {
        kwi_material_find_textures(draw, material);
    }
}

static bool materials_are_on(kw_draw *draw) {
    if (!kw_draw_has_materials(draw) && !draw->has_said_materials_are_off) {
        kw_error problem;
        kw_error_set(&problem, KW_ERROR_UNSUPPORTED,
                     "materials are off, since the software renderer has no shaders");
        kwi_draw_tell(draw, &problem);
        draw->has_said_materials_are_off = true;
    }
    return kw_draw_has_materials(draw);
}

kwi_material *kwi_material_get_builtin(kw_draw *draw, const char *name, const char *source) {
    if (!materials_are_on(draw)) {
        return NULL;
    }
    kw_error problem;
    kwi_material *material = find_or_add(draw, name, &problem);
    bool ok = material != NULL;
    if (ok && source && !material->is_defined) {
        material->is_defined = true;
        ok = take_text(draw, material, source, &problem);
    }
    if (!ok) {
        kwi_draw_report(draw, &problem);
        return NULL;
    }
    bring_up_to_date(draw, material);
    return material;
}

kwi_material *kwi_material_get(kw_draw *draw, const char *name) {
    return kwi_material_get_builtin(draw, name, NULL);
}

void kw_draw_set_material(kw_draw *draw, const char *name) {
    kwi_material *material = name ? kwi_material_get(draw, name) : NULL;
    draw->surface->state.material = material ? &material->binding : NULL;
}

void kwi_materials_drop_shaders(kw_draw *draw, bool all) {
    const kwi_graphics *device = &draw->device;
    kwi_shader **retired = (kwi_shader **)(void *)draw->retired_shaders.data;
    for (size_t i = 0; i < draw->retired_shaders.size / sizeof(void *); i++) {
        device->backend->destroy_shader(device, retired[i]);
    }
    kw_buffer_free(&draw->retired_shaders);
    for (kwi_material *material = all ? draw->materials : NULL; material;
         material = material->next) {
        if (material->binding.shader) {
            device->backend->destroy_shader(device, material->binding.shader);
        }
        material->binding.shader = NULL;
        material->is_compiled = false;
        if (!material->source) { // it may only have failed because the device was lost
            material->is_defined = false;
            material->asset_version = 0;
        }
    }
}

void kwi_materials_free(kw_draw *draw) {
    const kw_allocator *allocator = draw->desc.allocator;
    kwi_materials_drop_shaders(draw, true);
    while (draw->materials) {
        kwi_material *material = draw->materials;
        draw->materials = material->next;
        if (material->asset.bits) {
            kw_asset_release(draw->desc.assets, material->asset);
        }
        for (uint32_t i = 0; i < material->binding.setting_count; i++) {
            kw_free(allocator, material->sprites[i]);
        }
        kw_free(allocator, material->source);
        kw_free(allocator, material);
    }
}
