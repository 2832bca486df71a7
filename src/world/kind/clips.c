// A kind's own copies of its clips, and of its sprite's slices.
#include "world/kind/clips.h"

static bool out_of_memory(kw_error *error) {
    return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
}

static void *keep(kw_world *world, const void *items, int32_t count, size_t item_size) {
    return kw_arena_copy(&world->definitions, items, (size_t)count * item_size);
}

static const char *keep_name(kw_world *world, const char *name) {
    return kw_arena_copy(&world->definitions, name, strlen(name));
}

int32_t kwi_find_clip(const kw_clip *clips, int32_t count, const char *name) {
    for (int32_t i = 0; i < count; i++) {
        if (strcmp(clips[i].name, name) == 0) {
            return i;
        }
    }
    return -1;
}

const kw_slice *kwi_find_slice(const kw_sheet_info *sheet, const char *name) {
    for (int32_t i = 0; i < sheet->slice_count; i++) {
        if (strcmp(sheet->slices[i].name, name) == 0) {
            return &sheet->slices[i];
        }
    }
    return NULL;
}

void kwi_list_clips(const kw_clip *clips, int32_t count, char list[KWI_CLIP_LIST_SIZE]) {
    size_t used = 0;
    list[0] = '\0';
    for (int32_t i = 0; i < count && used < KWI_CLIP_LIST_SIZE; i++) {
        used += (size_t)snprintf(list + used, KWI_CLIP_LIST_SIZE - used, "%s'%s'",
                                 i > 0 ? ", " : "", clips[i].name);
    }
}

static bool is_in_range(int32_t number) {
    return number >= 0 && number <= KW_CLIP_MAX_NUMBER;
}

static bool is_valid(const kw_clip *clip) {
    bool valid = clip->name && is_in_range(clip->first) && is_in_range(clip->hold) &&
                 is_in_range(clip->passes) && clip->count >= 0 &&
                 clip->count <= KW_CLIP_MAX_FRAMES &&
                 (uint32_t)clip->direction <= KW_CLIP_PING_PONG_REVERSE;
    for (int32_t i = 0; valid && clip->milliseconds && i < (clip->count > 0 ? clip->count : 1);
         i++) {
        valid = is_in_range(clip->milliseconds[i]);
    }
    return valid;
}

static bool keep_clip(kw_world *world, kw_clip *clip) {
    const bool has_times = clip->milliseconds != NULL;
    clip->count = clip->count > 0 ? clip->count : 1;
    clip->name = keep_name(world, clip->name);
    if (has_times) {
        clip->milliseconds = keep(world, clip->milliseconds, clip->count, sizeof(int32_t));
    }
    return clip->name && (clip->milliseconds || !has_times);
}

// The clip that tasks start with is moved to the front, so that a new task's state is all zeros.
static bool keep_clips(kw_world *world, kw_kind_desc *desc, kw_error *error) {
    for (int32_t i = 0; i < desc->clip_count; i++) {
        if (!is_valid(&desc->clips[i])) {
            return kw_error_set(error, KW_ERROR_INVALID,
                                "clip %d has no name, or a number that is out of range", (int)i);
        }
    }
    const int32_t start = desc->clip ? kwi_find_clip(desc->clips, desc->clip_count, desc->clip) : 0;
    if (start < 0) {
        char list[KWI_CLIP_LIST_SIZE];
        kwi_list_clips(desc->clips, desc->clip_count, list);
        return kw_error_set(error, KW_ERROR_NOT_FOUND, "it has no clip '%s', only %s", desc->clip,
                            list);
    }
    kw_clip *clips = keep(world, desc->clips, desc->clip_count, sizeof *clips);
    if (!clips) {
        return out_of_memory(error);
    }
    memmove(clips + 1, clips, (size_t)start * sizeof *clips);
    clips[0] = desc->clips[start];
    for (int32_t i = 0; i < desc->clip_count; i++) {
        if (!keep_clip(world, &clips[i])) {
            return out_of_memory(error);
        }
    }
    desc->clips = clips;
    desc->clip = clips[0].name;
    return true;
}

static bool keep_slices(kw_world *world, kw_sheet_info *sheet, kw_error *error) {
    kw_slice *slices = keep(world, sheet->slices, sheet->slice_count, sizeof *slices);
    for (int32_t i = 0; slices && i < sheet->slice_count; i++) {
        slices[i].name = keep_name(world, slices[i].name);
        slices[i].keys = keep(world, slices[i].keys, slices[i].key_count, sizeof(kw_slice_key));
        if (!slices[i].name || !slices[i].keys) {
            return out_of_memory(error);
        }
    }
    sheet->pivot = slices && sheet->pivot ? slices + (sheet->pivot - sheet->slices) : NULL;
    sheet->slices = slices;
    return slices || out_of_memory(error);
}

static bool take_from_sprite(kw_world *world, kwi_kind *kind, kw_error *error) {
    kw_kind_desc *desc = &kind->desc;
    kw_sheet_info sheet = {0};
    if (!desc->sprite || !world->desc.clip_source) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "a `clip` needs `clips`, or a `sprite` and the world's `clip_source`");
    }
    if (!world->desc.clip_source(world->desc.sprite_context, desc->sprite, &sheet, error)) {
        return false;
    }
    if (sheet.clip_count == 0) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "%s is no Aseprite file, so list its clips in `clips`", desc->sprite);
    }
    desc->clips = sheet.clips;
    desc->clip_count = sheet.clip_count;
    if (!keep_clips(world, desc, error) || !keep_slices(world, &sheet, error)) {
        return false;
    }
    sheet.clips = desc->clips;
    sheet.pivot = desc->swarm ? NULL : sheet.pivot; // bullets are always centred
    kind->sheet = sheet;
    return true;
}

bool kwi_kind_take_clips(kw_world *world, kwi_kind *kind, kw_error *error) {
    kw_kind_desc *desc = &kind->desc;
    if (desc->clip_count < 0 || (desc->clip_count > 0) != (desc->clips != NULL)) {
        return kw_error_set(error, KW_ERROR_INVALID, "`clip_count` does not fit `clips`");
    }
    if (desc->clips) {
        return keep_clips(world, desc, error);
    }
    return !desc->clip || take_from_sprite(world, kind, error);
}

// Points `name` at the world's own copy.
static bool find_hit_box(const kwi_kind *kind, const char **name, const kw_slice **slice,
                         kw_error *error) {
    if (!*name) {
        return true;
    }
    if (kind->sheet.frame_count == 0 || kind->desc.swarm || kind->desc.terrain) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "only a task with an Aseprite `sprite` and a `clip` can use a slice");
    }
    *slice = kwi_find_slice(&kind->sheet, *name);
    if (!*slice) {
        return kw_error_set(error, KW_ERROR_NOT_FOUND,
                            "%s has no slice '%s'; 'kowaza sprite info' lists them",
                            kind->desc.sprite, *name);
    }
    *name = (*slice)->name;
    return true;
}

bool kwi_kind_take_hit_boxes(kwi_kind *kind, kw_error *error) {
    kw_kind_desc *desc = &kind->desc;
    const bool has_shape =
        desc->shape.type != KW_SHAPE_NONE || desc->mask_from_sprite || desc->mask_count > 0;
    if ((desc->shape_slice && has_shape) ||
        (desc->sensor_slice && desc->sensor.type != KW_SHAPE_NONE)) {
        return kw_error_set(error, KW_ERROR_INVALID,
                            "a slice takes the place of a shape or a sensor, so give only one");
    }
    if (!find_hit_box(kind, &desc->shape_slice, &kind->shape_slice, error) ||
        !find_hit_box(kind, &desc->sensor_slice, &kind->sensor_slice, error)) {
        return false;
    }
    if (kind->shape_slice) { // a crowd takes the size of its members from the definition
        desc->shape = kwi_kind_slice_shape(kind, kind->shape_slice, kw_clip_frame(desc->clips, 0));
    }
    if (kind->sensor_slice) { // contacts look at the definition to see whether there is a sensor
        desc->sensor = kw_rectangle(1, 1);
    }
    return true;
}

kw_rect kwi_kind_slice_box(const kwi_kind *kind, const kw_slice_key *key, int32_t frame) {
    const kw_sheet_info *sheet = &kind->sheet;
    const kw_vec2 middle = kw_vec((float)sheet->frame_width / 2, (float)sheet->frame_height / 2);
    const kw_vec2 origin = kw_vec_add(middle, kw_sheet_pivot(sheet, frame));
    return (kw_rect){(float)key->box.x - origin.x, (float)key->box.y - origin.y, (float)key->box.w,
                     (float)key->box.h};
}

kw_shape kwi_kind_slice_shape(const kwi_kind *kind, const kw_slice *slice, int32_t frame) {
    const kw_slice_key *key = kw_slice_at(slice, frame);
    if (!key) {
        return (kw_shape){.type = KW_SHAPE_NONE};
    }
    const kw_rect box = kwi_kind_slice_box(kind, key, frame);
    return kw_shape_offset(kw_rectangle(box.w, box.h),
                           kw_vec(box.x + box.w / 2, box.y + box.h / 2));
}

static void append_name(kw_buffer *out, const char *name) {
    kw_buffer_append(out, name, strlen(name) + 1);
}

static int32_t index_of(const kw_sheet_info *sheet, const kw_slice *slice) {
    return slice ? (int32_t)(slice - sheet->slices) : -1;
}

static void append_slices(kw_buffer *out, const kwi_kind *kind) {
    const kw_sheet_info *sheet = &kind->sheet;
    const int32_t numbers[] = {sheet->frame_width,
                               sheet->frame_height,
                               sheet->slice_count,
                               index_of(sheet, sheet->pivot),
                               index_of(sheet, kind->shape_slice),
                               index_of(sheet, kind->sensor_slice)};
    kw_buffer_append(out, numbers, sizeof numbers);
    for (int32_t i = 0; i < sheet->slice_count; i++) {
        const kw_slice *slice = &sheet->slices[i];
        append_name(out, slice->name);
        kw_buffer_i32(out, slice->key_count);
        kw_buffer_append(out, slice->keys, (size_t)slice->key_count * sizeof *slice->keys);
    }
}

void kwi_kind_append_clips(kw_buffer *out, const kwi_kind *kind) {
    const kw_kind_desc *desc = &kind->desc;
    kw_buffer_i32(out, desc->clip_count);
    for (int32_t i = 0; i < desc->clip_count; i++) {
        const kw_clip *clip = &desc->clips[i];
        const int32_t numbers[] = {clip->first, clip->count, clip->milliseconds ? -1 : clip->hold,
                                   (int32_t)clip->direction, clip->passes};
        append_name(out, clip->name);
        kw_buffer_append(out, numbers, sizeof numbers);
        if (clip->milliseconds) {
            kw_buffer_append(out, clip->milliseconds, (size_t)clip->count * sizeof(int32_t));
        }
    }
    if (kind->sheet.slice_count > 0) {
        append_slices(out, kind);
    }
}
