// The header, the frames, and the walk over their chunks.
#include "import/aseprite/document.h"

#include <limits.h>

enum { FILE_MAGIC = 0xA5E0, FRAME_MAGIC = 0xF1FA };
enum { HEADER_SIZE = 128, FRAME_HEADER_SIZE = 16, CHUNK_HEADER_SIZE = 6 };
enum { LAYERS_HAVE_OPACITY = 1, GROUPS_ARE_COMPOSED = 2 };

// A linked cel takes 24 bytes, and can ask for a huge picture to be drawn again. So the pixels of
// all cels, in all frames, must be in proportion to the file.
enum { PIXELS_ALWAYS_ALLOWED = 1 << 26, MOST_PIXELS_A_BYTE = 1024 };

// Chunks of other types, such as user data and colour profiles, do not change the picture.
static const struct {
    uint16_t type;
    const char *name;
    bool (*read)(ase_reader *reader, ase_cursor *in);
} chunk_types[] = {
    {0x0004, "palette", kwi_ase_read_old_palette},
    {0x000B, "palette", kwi_ase_read_6_bit_palette}, // which the specification writes as 0x0011
    {0x0011, "palette", kwi_ase_read_6_bit_palette},
    {0x2004, "layer", kwi_ase_read_layer},
    {0x2005, "cel", kwi_ase_read_cel},
    {0x2018, "tags", kwi_ase_read_tags},
    {0x2019, "palette", kwi_ase_read_palette},
    {0x2022, "slice", kwi_ase_read_slice},
    {0x2023, "tile set", kwi_ase_read_tileset},
};

bool kwi_ase_damaged(const char *cause, kw_error *error) {
    return kw_error_set(error, KW_ERROR_DAMAGED, "the Aseprite file is damaged (%s)", cause);
}

bool kwi_ase_over_limit(int32_t limit, const char *things, kw_error *error) {
    return kw_error_set(error, KW_ERROR_LIMIT, "the Aseprite file is over the limit of %d %s",
                        (int)limit, things);
}

bool kwi_ase_out_of_memory(kw_error *error) {
    return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
}

static bool cut_short(kw_error *error) {
    return kw_error_set(error, KW_ERROR_TRUNCATED, "the Aseprite file ends too early");
}

bool kwi_ase_spend(ase_reader *reader, uint64_t pixels) {
    if (pixels > reader->pixels_left) {
        return kwi_ase_over_limit(MOST_PIXELS_A_BYTE, "pixels to draw for each of its bytes",
                                  reader->error);
    }
    reader->pixels_left -= pixels;
    return true;
}

static bool allocate_frames(ase_reader *reader, int32_t usual_duration) {
    kwi_aseprite *file = reader->file;
    const size_t count = (size_t)file->frame_count;
    file->frames = kw_arena_alloc(&file->arena, count * sizeof *file->frames);
    reader->durations = kw_arena_alloc(reader->sheet_arena, count * sizeof *reader->durations);
    if (!file->frames || !reader->durations) {
        return kwi_ase_out_of_memory(reader->error);
    }
    for (size_t i = 0; i < count; i++) {
        reader->durations[i] = usual_duration;
    }
    return true;
}

static bool read_header(ase_reader *reader, ase_cursor *in) {
    kwi_aseprite *file = reader->file;
    ase_cursor header = ase_take(in, HEADER_SIZE);
    if (in->ran_out) {
        return cut_short(reader->error);
    }
    ase_dword(&header); // the file's size, which the frames' own sizes make needless
    const uint16_t magic = ase_word(&header);
    file->frame_count = ase_word(&header);
    file->width = ase_word(&header);
    file->height = ase_word(&header);
    const int32_t depth = ase_word(&header);
    const uint32_t flags = ase_dword(&header);
    const int32_t usual_duration = ase_word(&header);
    ase_take(&header, 2 * sizeof(uint32_t));
    file->transparent_index = ase_byte(&header);
    file->layers_have_opacity = flags & LAYERS_HAVE_OPACITY;
    file->groups_are_composed = flags & GROUPS_ARE_COMPOSED;

    if (magic != FILE_MAGIC || file->frame_count == 0 || file->width == 0 || file->height == 0) {
        return kwi_ase_damaged("it has no frames, or they have no pixels", reader->error);
    }
    if (depth != ASE_INDEXED * CHAR_BIT && depth != ASE_GREY * CHAR_BIT &&
        depth != ASE_RGBA * CHAR_BIT) {
        return kw_error_set(reader->error, KW_ERROR_UNSUPPORTED,
                            "an Aseprite file of %d bits a pixel is not supported", (int)depth);
    }
    file->color_mode = (ase_color_mode)(depth / CHAR_BIT);
    if (file->frame_count > KW_CLIP_MAX_FRAMES) {
        return kwi_ase_over_limit(KW_CLIP_MAX_FRAMES, "frames", reader->error);
    }
    return allocate_frames(reader, usual_duration);
}

static bool read_chunk(ase_reader *reader, ase_cursor *frame) {
    const uint32_t size = ase_dword(frame);
    const uint16_t type = ase_word(frame);
    ase_cursor contents = ase_take(frame, size - (size_t)CHUNK_HEADER_SIZE);
    if (frame->ran_out) {
        return kwi_ase_damaged("a chunk does not fit in its frame", reader->error);
    }
    for (size_t i = 0; i < KW_COUNT(chunk_types); i++) {
        if (chunk_types[i].type != type) {
            continue;
        }
        const bool ok = chunk_types[i].read(reader, &contents);
        if (contents.ran_out) {
            return kw_error_set(reader->error, KW_ERROR_DAMAGED,
                                "the Aseprite file is damaged (a %s chunk is too short)",
                                chunk_types[i].name);
        }
        return ok;
    }
    return true;
}

// Frames share a palette until a chunk changes it.
static bool keep_palette(ase_reader *reader) {
    ase_frame *frame = &reader->file->frames[reader->frame];
    if (reader->frame > 0 && !reader->palette_has_changed) {
        frame->palette = frame[-1].palette;
        return true;
    }
    reader->palette_has_changed = false;
    frame->palette = (const ase_palette *)kw_arena_copy(&reader->file->arena, &reader->palette,
                                                        sizeof reader->palette);
    return frame->palette || kwi_ase_out_of_memory(reader->error);
}

static bool read_frame(ase_reader *reader, ase_cursor *in) {
    kwi_aseprite *file = reader->file;
    const uint32_t size = ase_dword(in);
    const uint16_t magic = ase_word(in);
    const uint16_t short_count = ase_word(in);
    const uint16_t duration = ase_word(in);
    ase_word(in);
    const uint32_t long_count = ase_dword(in);
    if (!in->ran_out && (magic != FRAME_MAGIC || size < FRAME_HEADER_SIZE)) {
        return kwi_ase_damaged("no frame starts here", reader->error);
    }
    ase_cursor chunks = ase_take(in, size - (size_t)FRAME_HEADER_SIZE);
    if (in->ran_out) {
        return cut_short(reader->error);
    }
    if (duration > 0) {
        reader->durations[reader->frame] = duration;
    }
    file->frames[reader->frame] = (ase_frame){.first_cel = file->cels.size / sizeof(ase_cel)};
    const bool is_long = (short_count == UINT16_MAX || short_count == 0) && long_count > 0;
    for (uint32_t i = 0; i < (is_long ? long_count : short_count); i++) {
        if (!read_chunk(reader, &chunks)) {
            return false;
        }
    }
    return keep_palette(reader);
}

// Messages count frames from 1, as the editor does.
static bool read_frames(ase_reader *reader, ase_cursor *in) {
    for (reader->frame = 0; reader->frame < reader->file->frame_count; reader->frame++) {
        if (!read_frame(reader, in)) {
            return kw_error_prefix(reader->error, "frame %d", (int)reader->frame + 1);
        }
    }
    return true;
}

kwi_aseprite *kwi_aseprite_read(const uint8_t *bytes, size_t size, kw_arena *arena,
                                kw_sheet_info *sheet, kw_error *error) {
    kwi_aseprite *file = KW_NEW(arena->allocator, kwi_aseprite, 1);
    if (!file) {
        kwi_ase_out_of_memory(error);
        return NULL;
    }
    const kw_buffer empty = {.allocator = arena->allocator};
    file->arena.allocator = arena->allocator;
    file->layers = file->tilesets = file->cels = empty;
    ase_reader reader = {.file = file,
                         .pixels_left = PIXELS_ALWAYS_ALLOWED + (uint64_t)size * MOST_PIXELS_A_BYTE,
                         .sheet_arena = arena,
                         .clips = empty,
                         .slices = empty,
                         .error = error};
    ase_cursor in = {.at = bytes, .left = size};
    const bool ok = read_header(&reader, &in) && read_frames(&reader, &in) &&
                    kwi_ase_describe_sheet(&reader, sheet);
    kw_buffer_free(&reader.clips);
    kw_buffer_free(&reader.slices);
    if (!ok) {
        kwi_aseprite_destroy(file);
        return NULL;
    }
    return file;
}

void kwi_aseprite_destroy(kwi_aseprite *file) {
    if (file) {
        kw_buffer_free(&file->layers);
        kw_buffer_free(&file->tilesets);
        kw_buffer_free(&file->cels);
        kw_arena_free(&file->arena);
        kw_free(file->arena.allocator, file);
    }
}
