// The chunks of tags and slices, which become the sheet's clips and slices.
#include "import/aseprite/document.h"

#include <string.h>

enum { MOST_TAGS = 2048, TAGS_PADDING = 8, TAG_PADDING_AND_COLOR = 10 };
enum { HAS_NINE_PATCHES = 1, HAS_PIVOT = 2, SHORTEST_KEY = 20 };

static const char *read_name(const ase_reader *reader, ase_cursor *in) {
    const ase_cursor name = ase_string(in);
    return kw_arena_copy(reader->sheet_arena, name.at, name.left);
}

// A tag can outlast the frames that it was made for.
static void add_clip(ase_reader *reader, kw_clip clip, int32_t last) {
    const int32_t last_of_all = reader->file->frame_count - 1;
    last = last < last_of_all ? last : last_of_all;
    clip.first = clip.first < last ? clip.first : last;
    clip.count = last - clip.first + 1;
    clip.milliseconds = reader->durations + clip.first;
    kw_buffer_append(&reader->clips, &clip, sizeof clip);
}

bool kwi_ase_read_tags(ase_reader *reader, ase_cursor *in) {
    const size_t count = ase_word(in);
    ase_take(in, TAGS_PADDING);
    if (reader->clips.size / sizeof(kw_clip) + count > MOST_TAGS) {
        return kwi_ase_over_limit(MOST_TAGS, "tags", reader->error);
    }
    for (size_t i = 0; i < count && !in->ran_out; i++) {
        kw_clip clip = {.first = ase_word(in)};
        const int32_t last = ase_word(in);
        const uint8_t direction = ase_byte(in); // numbered as ours are
        clip.direction =
            direction <= KW_CLIP_PING_PONG_REVERSE ? (kw_clip_direction)direction : KW_CLIP_FORWARD;
        clip.passes = ase_word(in);
        ase_take(in, TAG_PADDING_AND_COLOR);
        clip.name = read_name(reader, in);
        if (!clip.name) {
            return kwi_ase_out_of_memory(reader->error);
        }
        add_clip(reader, clip, last);
    }
    return true;
}

static kw_slice_key read_key(ase_cursor *in, uint32_t flags) {
    const uint32_t frame = ase_dword(in);
    kw_slice_key key = {.frame = frame < INT32_MAX ? (int32_t)frame : INT32_MAX};
    key.box.x = (int32_t)ase_dword(in);
    key.box.y = (int32_t)ase_dword(in);
    key.box.w = (int32_t)ase_dword(in);
    key.box.h = (int32_t)ase_dword(in);
    if (flags & HAS_NINE_PATCHES) {
        ase_take(in, sizeof(kw_recti));
    }
    kw_vec2 within = kw_vec((float)key.box.w / 2, (float)key.box.h / 2);
    if (flags & HAS_PIVOT) {
        within.x = (float)(int32_t)ase_dword(in);
        within.y = (float)(int32_t)ase_dword(in);
    }
    key.pivot = kw_vec_add(kw_vec((float)key.box.x, (float)key.box.y), within);
    return key;
}

static bool is_named_pivot(const char *name) {
    return strcmp(name, "pivot") == 0 || strcmp(name, "Pivot") == 0 || strcmp(name, "PIVOT") == 0;
}

bool kwi_ase_read_slice(ase_reader *reader, ase_cursor *in) {
    const uint32_t count = ase_dword(in);
    const uint32_t flags = ase_dword(in);
    ase_dword(in);
    const char *name = read_name(reader, in);
    if (count > KW_CLIP_MAX_FRAMES || count > in->left / SHORTEST_KEY) {
        return kwi_ase_damaged("a slice has too many keys", reader->error);
    }
    kw_slice_key *keys = kw_arena_alloc(reader->sheet_arena, count * sizeof *keys);
    if (!name || !keys) {
        return kwi_ase_out_of_memory(reader->error);
    }
    for (uint32_t i = 0; i < count; i++) {
        keys[i] = read_key(in, flags);
    }
    kw_buffer_append(&reader->slices, &(kw_slice){name, keys, (int32_t)count}, sizeof(kw_slice));
    if (is_named_pivot(name) || ((flags & HAS_PIVOT) && reader->pivot_slice == 0)) {
        reader->pivot_slice = (int32_t)(reader->slices.size / sizeof(kw_slice));
    }
    return true;
}

static const void *keep_list(const ase_reader *reader, const kw_buffer *list) {
    return list->failed ? NULL : kw_arena_copy(reader->sheet_arena, list->data, list->size);
}

bool kwi_ase_describe_sheet(ase_reader *reader, kw_sheet_info *sheet) {
    const kwi_aseprite *file = reader->file;
    add_clip(reader, (kw_clip){.name = "all"}, file->frame_count - 1);
    *sheet = (kw_sheet_info){.frame_width = file->width,
                             .frame_height = file->height,
                             .frame_count = file->frame_count,
                             .clips = keep_list(reader, &reader->clips),
                             .clip_count = (int32_t)(reader->clips.size / sizeof(kw_clip)),
                             .slices = keep_list(reader, &reader->slices),
                             .slice_count = (int32_t)(reader->slices.size / sizeof(kw_slice))};
    if (!sheet->clips || !sheet->slices) {
        return kwi_ase_out_of_memory(reader->error);
    }
    sheet->pivot = reader->pivot_slice > 0 ? &sheet->slices[reader->pivot_slice - 1] : NULL;
    return true;
}
