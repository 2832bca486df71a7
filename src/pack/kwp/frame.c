#include "pack/kwp/frame.h"

#include "base/hash.h"

// Both records start with a magic number and end with a checksum of the rest.
enum { MAGIC_SIZE = 8, CHECKSUM_SIZE = 8 };
enum { HEADER_VERSION = 8, HEADER_PROTECTION = 12, HEADER_KEY_CHECK = 16 };
enum { TRAILER_PACK_SIZE = 8, TRAILER_ROOT_SIZE = 16, TRAILER_ROOT_CHECK = 20 };
enum { WINDOW_SIZE = 1 << 14 };

typedef struct record_type {
    const char *magic;
    size_t size;
} record_type;

static const record_type header_type = {KWI_PACK_MAGIC, KWI_HEADER_SIZE};
static const record_type trailer_type = {"\x89KWPEND\n", KWI_TRAILER_SIZE};

static uint64_t checksum_of(const record_type *type, const uint8_t *record) {
    return kwi_hash(record + MAGIC_SIZE, type->size - MAGIC_SIZE - CHECKSUM_SIZE, 0);
}

static bool has_magic(const record_type *type, const uint8_t *record) {
    return memcmp(record, type->magic, MAGIC_SIZE) == 0;
}

static bool has_checksum(const record_type *type, const uint8_t *record) {
    return kwi_load_u64(record + type->size - CHECKSUM_SIZE) == checksum_of(type, record);
}

static bool is_record(const record_type *type, const uint8_t *bytes, size_t available) {
    return available >= type->size && has_magic(type, bytes) && has_checksum(type, bytes);
}

static void finish_record(const record_type *type, uint8_t *record) {
    memcpy(record, type->magic, MAGIC_SIZE);
    kwi_store_u64(record + type->size - CHECKSUM_SIZE, checksum_of(type, record));
}

void kwi_header_write(const kwi_sealer *sealer, uint8_t header[KWI_HEADER_SIZE]) {
    kwi_store_u32(header + HEADER_VERSION, KWI_PACK_VERSION);
    kwi_store_u32(header + HEADER_PROTECTION, sealer->protection);
    memcpy(header + HEADER_KEY_CHECK, sealer->key_check, KWI_KEY_CHECK_SIZE);
    finish_record(&header_type, header);
}

void kwi_trailer_write(const kwi_block *root, uint8_t trailer[KWI_TRAILER_SIZE]) {
    kwi_store_u64(trailer + TRAILER_PACK_SIZE, root->offset + root->size + KWI_TRAILER_SIZE);
    kwi_store_u32(trailer + TRAILER_ROOT_SIZE, root->size);
    memcpy(trailer + TRAILER_ROOT_CHECK, root->check, KWI_CIPHER_CHECK_SIZE);
    finish_record(&trailer_type, trailer);
}

static bool truncated(kw_error *error) {
    return kw_error_set(error, KW_ERROR_TRUNCATED, "the pack is truncated: its end is missing");
}

static bool damaged(const char *cause, kw_error *error) {
    return kw_error_set(error, KW_ERROR_DAMAGED, "the pack is damaged: %s", cause);
}

static bool read_header(const kwi_byte_source *source, kwi_pack_frame *frame, kw_error *error) {
    uint8_t header[KWI_HEADER_SIZE];
    if (source->size - frame->start < sizeof header) {
        return truncated(error);
    }
    if (!kwi_byte_source_read(source, frame->start, header, sizeof header, error)) {
        return false;
    }
    const uint32_t version = kwi_load_u32(header + HEADER_VERSION);
    const uint32_t protection = kwi_load_u32(header + HEADER_PROTECTION);
    if (!is_record(&header_type, header, sizeof header)) {
        return damaged(version > KWI_PACK_VERSION
                           ? "its header claims a newer version, but fails its checksum"
                           : "its header fails its checksum",
                       error);
    }
    if (version > KWI_PACK_VERSION) {
        return kw_error_set(error, KW_ERROR_VERSION,
                            "the pack is of version %u, newer than the %d that this Kowaza reads",
                            (unsigned)version, KWI_PACK_VERSION);
    }
    if (version == 0 || protection > KWI_DISGUISED) {
        return damaged("its header makes no sense", error);
    }
    frame->protection = (kwi_protection)protection;
    memcpy(frame->key_check, header + HEADER_KEY_CHECK, KWI_KEY_CHECK_SIZE);
    return true;
}

// False unless the bytes at `offset` are a trailer whose pack fits before it.
static bool parse_trailer(const uint8_t *bytes, size_t available, uint64_t offset,
                          kwi_pack_frame *frame) {
    if (!is_record(&trailer_type, bytes, available)) {
        return false;
    }
    const uint64_t end = offset + KWI_TRAILER_SIZE;
    const uint64_t size = kwi_load_u64(bytes + TRAILER_PACK_SIZE);
    const uint32_t root_size = kwi_load_u32(bytes + TRAILER_ROOT_SIZE);
    if (size > end || size < (uint64_t)KWI_HEADER_SIZE + root_size + KWI_TRAILER_SIZE) {
        return false;
    }
    frame->start = end - size;
    frame->size = size;
    frame->root = (kwi_block){.offset = size - KWI_TRAILER_SIZE - root_size, .size = root_size};
    memcpy(frame->root.check, bytes + TRAILER_ROOT_CHECK, KWI_CIPHER_CHECK_SIZE);
    return true;
}

// The search goes forwards, and pairs each header with its own trailer. Going backwards, it could
// take a pack that is stored inside a truncated one for the real thing.
typedef struct search {
    kwi_pack_frame last; // the frame that the source ends with, if `has_last`
    bool has_last;
    bool ends_in_broken_trailer;
    bool is_open; // past a header, and not yet at its trailer
    uint64_t open_at;
    bool has_found;
    kwi_pack_frame found;
} search;

static void meet_record(search *state, const uint8_t *bytes, size_t available, uint64_t offset) {
    kwi_pack_frame frame = {0};
    if (!state->is_open && is_record(&header_type, bytes, available)) {
        state->is_open = true;
        state->open_at = offset;
    } else if (parse_trailer(bytes, available, offset, &frame) &&
               (!state->is_open || frame.start == state->open_at)) {
        state->is_open = false;
        state->has_found = true;
        state->found = frame;
    }
}

// Meets each record that starts before `end`.
static bool scan(const kwi_byte_source *source, uint64_t end, search *state, kw_error *error) {
    uint8_t window[WINDOW_SIZE + KWI_TRAILER_SIZE];
    for (uint64_t offset = 0; offset < end; offset += WINDOW_SIZE) {
        const uint64_t rest = source->size - offset;
        const size_t size = rest < sizeof window ? (size_t)rest : sizeof window;
        const size_t starts = end - offset < WINDOW_SIZE ? (size_t)(end - offset) : WINDOW_SIZE;
        if (!kwi_byte_source_read(source, offset, window, size, error)) {
            return false;
        }
        const uint8_t *at = memchr(window, header_type.magic[0], starts);
        while (at) {
            const size_t index = (size_t)(at - window);
            meet_record(state, at, size - index, offset + index);
            at = memchr(at + 1, header_type.magic[0], starts - index - 1);
        }
    }
    return true;
}

static bool look_at_end(const kwi_byte_source *source, search *state, kw_error *error) {
    uint8_t trailer[KWI_TRAILER_SIZE];
    if (source->size < sizeof trailer) {
        return true;
    }
    const uint64_t offset = source->size - sizeof trailer;
    if (!kwi_byte_source_read(source, offset, trailer, sizeof trailer, error)) {
        return false;
    }
    state->has_last = parse_trailer(trailer, sizeof trailer, offset, &state->last);
    state->ends_in_broken_trailer = !state->has_last && (has_magic(&trailer_type, trailer) ||
                                                         has_checksum(&trailer_type, trailer));
    return true;
}

// A source that starts like a pack is judged by its header first: a newer version may end in
// another way, and a short one may not hold a whole header.
static bool check_start(const kwi_byte_source *source, kw_error *error) {
    uint8_t start[MAGIC_SIZE];
    const size_t size = source->size < sizeof start ? (size_t)source->size : sizeof start;
    if (!kwi_byte_source_read(source, 0, start, size, error)) {
        return false;
    }
    kwi_pack_frame frame = {0};
    return size == 0 || memcmp(start, header_type.magic, size) != 0 ||
           read_header(source, &frame, error);
}

static bool explain_open_pack(const kwi_byte_source *source, const search *state, kw_error *error) {
    kwi_pack_frame frame = {.start = state->open_at};
    return read_header(source, &frame, error) && truncated(error);
}

kwi_lookup kwi_frame_find(const kwi_byte_source *source, kwi_pack_frame *frame, kw_error *error) {
    search state = {0};
    if (!look_at_end(source, &state, error)) {
        return KWI_FAILED;
    }
    const uint64_t scan_end = state.has_last ? state.last.start : source->size;
    if (scan_end > 0 && (!check_start(source, error) || !scan(source, scan_end, &state, error))) {
        return KWI_FAILED;
    }
    if (state.ends_in_broken_trailer) {
        damaged("its trailer is wrong, or bytes before it are missing", error);
        return KWI_FAILED;
    }
    if (state.is_open) {
        explain_open_pack(source, &state, error);
        return KWI_FAILED;
    }
    if (!state.has_last && !state.has_found) {
        return KWI_MISSING;
    }
    *frame = state.has_last ? state.last : state.found;
    return read_header(source, frame, error) ? KWI_FOUND : KWI_FAILED;
}
