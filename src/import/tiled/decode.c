// The encodings of a tile layer: an array, CSV, or base64 that may be compressed.
#include "import/tiled/tiled.h"

#include "base/bits.h"

#include <sodium.h>
#include <string.h>
#include <zstd.h>
#include <zstd_errors.h>
#define ZLIB_CONST
#include <zlib.h>

#define SPACES " \t\r\n"

typedef enum compression { UNCOMPRESSED, ZLIB, GZIP, ZSTD } compression;

// The ids of one layer or chunk, on their way out of the file.
typedef struct gid_block {
    kwi_map_builder *builder;
    const json_t *node;
    uint32_t *gids;
    size_t count;
} gid_block;

static bool check_count(const gid_block *block, size_t found) {
    if (found > block->count) {
        return kwi_map_fail(block->builder, block->node, KW_ERROR_DAMAGED,
                            "its data holds more than the %zu tiles that its size needs",
                            block->count);
    }
    return found == block->count ||
           kwi_map_fail(block->builder, block->node, KW_ERROR_DAMAGED,
                        "its data holds %zu tiles, and its size needs %zu", found, block->count);
}

static bool refuse_tile(const gid_block *block, size_t index) {
    return kwi_map_fail(block->builder, block->node, KW_ERROR_DAMAGED,
                        "entry %zu of its data is not a tile's number", index + 1);
}

static bool decode_array(const gid_block *block, const json_t *array) {
    if (!check_count(block, json_array_size(array))) {
        return false;
    }
    for (size_t i = 0; i < block->count; i++) {
        const json_t *value = json_array_get(array, i);
        const double gid = json_number_value(value);
        if (!json_is_number(value) || gid < 0 || gid > UINT32_MAX) {
            return refuse_tile(block, i);
        }
        block->gids[i] = (uint32_t)gid;
    }
    return true;
}

static bool decode_csv(const gid_block *block, const char *text) {
    enum { DECIMAL = 10 };
    size_t found = 0;
    for (text += strspn(text, SPACES); *text; found++) {
        if (found == block->count) {
            return check_count(block, found + 1);
        }
        const char *start = text;
        uint64_t gid = 0;
        while (*text >= '0' && *text <= '9' && gid <= UINT32_MAX) {
            gid = gid * DECIMAL + (uint64_t)(*text++ - '0');
        }
        if (text == start || gid > UINT32_MAX) {
            return refuse_tile(block, found);
        }
        block->gids[found] = (uint32_t)gid;
        text += strspn(text, SPACES);
        text += *text == ',';
        text += strspn(text, SPACES);
    }
    return check_count(block, found);
}

// Each of these two gives how many bytes the data holds, or SIZE_MAX if they do not fit.
static size_t inflate_gids(const gid_block *block, const uint8_t *bytes, size_t size) {
    enum { ZLIB_OR_GZIP = MAX_WBITS + 32 }; // zlib's way to say "tell by the header"
    z_stream stream = {.next_in = bytes,
                       .avail_in = (uInt)size,
                       .next_out = (Bytef *)block->gids,
                       .avail_out = (uInt)(block->count * sizeof *block->gids)};
    if (!kwi_map_check_memory(block->builder, inflateInit2(&stream, ZLIB_OR_GZIP) == Z_OK)) {
        return 0;
    }
    const int status = inflate(&stream, Z_FINISH);
    const bool overflows = status == Z_BUF_ERROR && stream.avail_in > 0;
    if (status != Z_STREAM_END && !overflows) {
        kwi_map_fail(block->builder, block->node, KW_ERROR_DAMAGED,
                     "its compressed data is damaged: %s",
                     stream.msg ? stream.msg : "it ends too early");
    }
    inflateEnd(&stream);
    return overflows ? SIZE_MAX : stream.total_out;
}

static size_t unzstd_gids(const gid_block *block, const uint8_t *bytes, size_t size) {
    const size_t result =
        ZSTD_decompress(block->gids, block->count * sizeof *block->gids, bytes, size);
    if (ZSTD_isError(result) && ZSTD_getErrorCode(result) != ZSTD_error_dstSize_tooSmall) {
        kwi_map_fail(block->builder, block->node, KW_ERROR_DAMAGED,
                     "its compressed data is damaged: %s", ZSTD_getErrorName(result));
    }
    return ZSTD_isError(result) ? SIZE_MAX : result;
}

static bool decode_base64(const gid_block *block, const char *text, compression method,
                          kw_buffer *room) {
    const size_t length = strlen(text);
    kw_buffer_clear(room);
    uint8_t *bytes = kw_buffer_extend(room, length + 1);
    if (!bytes) {
        return kwi_map_check_memory(block->builder, false);
    }
    size_t size = 0;
    if (sodium_base642bin(bytes, length, text, length, SPACES, &size, NULL,
                          sodium_base64_VARIANT_ORIGINAL) != 0) {
        return kwi_map_fail(block->builder, block->node, KW_ERROR_DAMAGED,
                            "its data is not valid base64");
    }
    if (method != UNCOMPRESSED) {
        size = method == ZSTD ? unzstd_gids(block, bytes, size) : inflate_gids(block, bytes, size);
        bytes = (uint8_t *)block->gids;
    }
    if (block->builder->failed || !check_count(block, size / sizeof *block->gids)) {
        return false;
    }
    for (size_t i = 0; i < block->count; i++) {
        block->gids[i] = kwi_load_u32(bytes + i * sizeof *block->gids);
    }
    return true;
}

bool kwi_tiled_decode(kwi_tiled *tiled, const json_t *layer, const json_t *node, uint32_t *gids,
                      size_t count) {
    static const char *const encodings[] = {"csv", "base64", NULL};
    static const char *const compressions[] = {"", "zlib", "gzip", "zstd", NULL};
    kwi_map_builder *builder = tiled->builder;
    const gid_block block = {builder, node, gids, count};
    const json_t *data = json_object_get(node, "data");
    if (json_is_array(data)) {
        return decode_array(&block, data);
    }
    const char *text = kwi_map_text(builder, node, "data", "");
    const bool is_base64 = kwi_map_choice(builder, layer, "encoding", encodings) == 1;
    const compression method = kwi_map_choice(builder, layer, "compression", compressions);
    if (builder->failed) {
        return false;
    }
    return is_base64 ? decode_base64(&block, text, method, &tiled->decoded)
                     : decode_csv(&block, text);
}
