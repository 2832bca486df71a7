// The chunks of cels, and inflating pixels.
#include "import/aseprite/document.h"

#define ZLIB_CONST
#include <zlib.h>

#include <limits.h>

enum { RAW_CEL, LINKED_CEL, COMPRESSED_CEL, TILEMAP_CEL };
enum { CEL_PADDING = 5, TILEMAP_PADDING = 10 };
enum { MOST_GROWTH = 1032 }; // Deflate cannot pack more bytes than this into one
enum { LARGEST_IMAGE = 1 << 30 };

bool kwi_ase_check_size(ase_cursor data, uint64_t inflated_size, kw_error *error) {
    if (inflated_size > (uint64_t)data.left * MOST_GROWTH) {
        return kwi_ase_damaged("a picture lacks some of its pixels", error);
    }
    return inflated_size <= LARGEST_IMAGE ||
           kwi_ase_over_limit(LARGEST_IMAGE, "bytes in one cel or tile set", error);
}

bool kwi_ase_inflate(ase_cursor data, uint8_t *out, size_t size, kw_error *error) {
    z_stream stream = {.next_in = data.at, .avail_in = (uInt)data.left, .avail_out = (uInt)size};
    stream.next_out = out;
    if (inflateInit(&stream) != Z_OK) {
        return kwi_ase_out_of_memory(error);
    }
    const int status = inflate(&stream, Z_FINISH);
    inflateEnd(&stream);
    if (status == Z_MEM_ERROR) {
        return kwi_ase_out_of_memory(error);
    }
    return (stream.avail_out == 0 && status != Z_DATA_ERROR) ||
           kwi_ase_damaged("a picture cannot be decompressed", error);
}

static bool find_tileset(const ase_reader *reader, const ase_layer *layer, ase_image *image) {
    const kwi_aseprite *file = reader->file;
    const int32_t count = (int32_t)(file->tilesets.size / sizeof(ase_tileset));
    for (image->tileset = 0; image->tileset < count; image->tileset++) {
        const ase_tileset *tileset = ase_tileset_at(file, image->tileset);
        if (tileset->id == layer->tileset_id) {
            return tileset->pixels || tileset->tile_count == 0 ||
                   kw_error_set(reader->error, KW_ERROR_UNSUPPORTED,
                                "a layer's tile set is in another Aseprite file; embed it");
        }
    }
    return kwi_ase_damaged("a layer's tile set is missing", reader->error);
}

static bool read_tile_format(const ase_reader *reader, ase_cursor *in, ase_tile_format *tiles) {
    const uint16_t bits = ase_word(in);
    tiles->size = bits / CHAR_BIT;
    tiles->id = ase_dword(in);
    tiles->flip_x = ase_dword(in);
    tiles->flip_y = ase_dword(in);
    tiles->flip_diagonal = ase_dword(in);
    ase_take(in, TILEMAP_PADDING);
    return (bits % CHAR_BIT == 0 && tiles->size >= 1 && tiles->size <= sizeof(uint32_t)) ||
           kwi_ase_damaged("its tiles have an impossible number of bits", reader->error);
}

static bool read_image(const ase_reader *reader, ase_cursor *in, int32_t type, ase_cel *cel) {
    const ase_layer *layer = ase_layer_at(reader->file, cel->layer);
    ase_image *image = &cel->image;
    if (type > TILEMAP_CEL) {
        return kw_error_set(reader->error, KW_ERROR_UNSUPPORTED,
                            "a cel has a type from a newer Aseprite; hide its layer");
    }
    if (layer->is_group || layer->is_tilemap != (type == TILEMAP_CEL)) {
        return kwi_ase_damaged("a cel does not suit its layer", reader->error);
    }
    image->width = ase_word(in);
    image->height = ase_word(in);
    if (layer->is_tilemap &&
        !(read_tile_format(reader, in, &image->tiles) && find_tileset(reader, layer, image))) {
        return false;
    }
    const uint64_t size = (uint64_t)image->width * (uint64_t)image->height *
                          (layer->is_tilemap ? image->tiles.size : reader->file->color_mode);
    image->is_compressed = type != RAW_CEL;
    image->data = ase_take(in, image->is_compressed || size > in->left ? in->left : (size_t)size);
    if (!image->is_compressed && image->data.left < size) {
        return kwi_ase_damaged("a picture lacks some of its pixels", reader->error);
    }
    return kwi_ase_check_size(image->data, size, reader->error);
}

// A link to a frame in which the layer is empty leaves this one empty too.
static void follow_link(const ase_reader *reader, int32_t frame, ase_cel *cel) {
    const kwi_aseprite *file = reader->file;
    for (size_t i = 0; frame < reader->frame && i < file->frames[frame].cel_count; i++) {
        const ase_cel *linked = ase_cel_at(file, file->frames[frame].first_cel + i);
        if (linked->layer == cel->layer) {
            cel->image = linked->image;
        }
    }
}

// What drawing the cel will take. Tiles may cover the frame, and so does each composed group.
static uint64_t pixels_to_draw(const kwi_aseprite *file, const ase_cel *cel) {
    const ase_layer *layer = ase_layer_at(file, cel->layer);
    const uint64_t frame = (uint64_t)file->width * (uint64_t)file->height;
    const uint64_t own = (uint64_t)cel->image.width * (uint64_t)cel->image.height;
    const uint64_t groups = file->groups_are_composed ? (uint64_t)layer->level : 0;
    return own + frame * (groups + layer->is_tilemap);
}

bool kwi_ase_read_cel(ase_reader *reader, ase_cursor *in) {
    kwi_aseprite *file = reader->file;
    ase_frame *frame = &file->frames[reader->frame];
    ase_cel cel = {.layer = ase_word(in)};
    cel.x = (int16_t)ase_word(in);
    cel.y = (int16_t)ase_word(in);
    cel.opacity = ase_byte(in);
    const int32_t type = ase_word(in);
    cel.z_index = (int16_t)ase_word(in);
    ase_take(in, CEL_PADDING);
    if (cel.layer >= ase_layer_count(file) || frame->cel_count >= (size_t)ase_layer_count(file)) {
        return kwi_ase_damaged("a cel has no layer of its own", reader->error);
    }
    if (!ase_layer_at(file, cel.layer)->is_shown) {
        return true;
    }
    if (type == LINKED_CEL) {
        follow_link(reader, ase_word(in), &cel);
    } else if (!read_image(reader, in, type, &cel)) {
        return false;
    }
    if (cel.image.width == 0 || cel.image.height == 0) {
        return true;
    }
    frame->cel_count++;
    kw_buffer_append(&file->cels, &cel, sizeof cel);
    return file->cels.failed ? kwi_ase_out_of_memory(reader->error)
                             : kwi_ase_spend(reader, pixels_to_draw(file, &cel));
}
