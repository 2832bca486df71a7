// Reading a replay's file. Its memory grows with the bytes that were read, never with a count.
#include "base/hash.h"
#include "world/history/definitions.h"
#include "world/history/replay.h"
#include "world/snapshot/reader.h"

enum { VARINT_MAX_SHIFT = 4 * KWI_VARINT_BITS };

static bool out_of_memory(const kwi_reader *in) {
    return kw_error_set(in->error, KW_ERROR_MEMORY, "out of memory");
}

static bool read_varint(kwi_reader *in, uint32_t *value) {
    uint64_t sum = 0;
    for (uint32_t shift = 0; shift <= VARINT_MAX_SHIFT; shift += KWI_VARINT_BITS) {
        uint8_t byte = 0;
        if (!kwi_reader_copy(in, &byte, sizeof byte)) {
            return false;
        }
        sum |= (uint64_t)(byte & (KWI_VARINT_MORE - 1)) << shift;
        if (byte < KWI_VARINT_MORE && sum <= UINT32_MAX) {
            *value = (uint32_t)sum;
            return true;
        }
    }
    return kwi_reader_refuse(in, "a number is out of range");
}

static bool read_game(kwi_replay_origin *origin, kwi_reader *in) {
    if (origin->format == KWI_FORMAT_1) {
        origin->rules = KWI_RULES_1;
        return kwi_reader_copy(in, &origin->version, sizeof origin->version) &&
               kwi_reader_copy(in, &origin->fingerprint, sizeof origin->fingerprint);
    }
    return kwi_reader_rules(in, &origin->rules) &&
           kwi_reader_copy(in, &origin->version, sizeof origin->version) &&
           kwi_definitions_read(in, &origin->definitions);
}

static bool read_full_pools(kw_replay *replay, kwi_reader *in, uint32_t first, uint32_t last) {
    return replay->origin.format == KWI_FORMAT_1 ||
           kwi_full_pools_read(&replay->full_pools, first, last, in);
}

static bool read_origin(kw_replay *replay, kwi_reader *in) {
    kwi_replay_origin *origin = &replay->origin;
    uint32_t first = 0;
    uint8_t players = 0;
    uint8_t is_snapshot = 0;
    if (!read_game(origin, in) || !kwi_reader_copy(in, &origin->seed, sizeof origin->seed) ||
        !kwi_reader_copy(in, &first, sizeof first) ||
        !kwi_reader_copy(in, &origin->hash, sizeof origin->hash) ||
        !kwi_reader_copy(in, &players, sizeof players) ||
        !kwi_reader_copy(in, &is_snapshot, sizeof is_snapshot)) {
        return false;
    }
    if (players < 1 || players > KW_MAX_PLAYERS || is_snapshot > 1 ||
        first > (is_snapshot ? INT32_MAX : 0)) {
        return kwi_reader_refuse(in, "its players or its first frame are out of range");
    }
    origin->players = players;
    origin->is_snapshot = is_snapshot == 1;
    replay->inputs.first = replay->inputs.end = replay->flushed_end = first;
    if (!read_full_pools(replay, in, first, first)) {
        return false;
    }
    kw_buffer_append(&origin->data, in->next, in->left);
    return !origin->data.failed || out_of_memory(in);
}

// Changes the words of `input` that the file gives.
static bool read_input(kwi_reader *in, kw_input *input) {
    uint8_t changed = 0;
    bool ok = kwi_reader_copy(in, &changed, sizeof changed);
    for (size_t i = 0; ok && i < KWI_INPUT_WORDS; i++) {
        if (changed >> i & 1) {
            ok = kwi_reader_copy(in, (uint8_t *)input + i * sizeof(uint16_t), sizeof(uint16_t));
        }
    }
    return ok;
}

static bool read_runs(kw_replay *replay, kwi_reader *in, uint32_t frames) {
    kw_input inputs[KW_MAX_PLAYERS] = {{0}};
    while (frames > 0) {
        uint32_t length = 0;
        if (!read_varint(in, &length)) {
            return false;
        }
        if (length == 0 || length > frames) {
            return kwi_reader_refuse(in, "its inputs do not add up to its frames");
        }
        for (uint32_t player = 0; player < replay->origin.players; player++) {
            if (!read_input(in, &inputs[player])) {
                return false;
            }
        }
        if (!kwi_input_log_append(&replay->inputs, inputs, length)) {
            return out_of_memory(in);
        }
        frames -= length;
    }
    return true;
}

static bool read_hashes(kw_replay *replay, kwi_reader *in, uint32_t frame) {
    while (in->left > 0) {
        uint32_t distance = 0;
        uint64_t hash = 0;
        if (!read_varint(in, &distance) || !kwi_reader_copy(in, &hash, sizeof hash)) {
            return false;
        }
        if (distance == 0 || distance > replay->inputs.end - frame) {
            return kwi_reader_refuse(in, "a hash is for a frame that it does not hold");
        }
        frame += distance;
        if (!kwi_replay_add_hash(replay, frame, hash)) {
            return out_of_memory(in);
        }
    }
    return true;
}

// A part that starts before the end of the last one was recorded after a rewind, and replaces it.
static bool read_frames(kw_replay *replay, kwi_reader *in) {
    const kwi_input_log *log = &replay->inputs;
    uint32_t first = 0;
    uint32_t frames = 0;
    if (!read_varint(in, &first) || !read_varint(in, &frames)) {
        return false;
    }
    if (first < log->first || first > log->end) {
        return kwi_reader_refuse(in, "its frames do not join on to those before");
    }
    if (frames > KWI_REPLAY_MAX_FRAMES - (first - log->first)) {
        return kw_error_set(in->error, KW_ERROR_LIMIT, "it is longer than the limit of %d frames",
                            KWI_REPLAY_MAX_FRAMES);
    }
    kwi_replay_cut(replay, first);
    return read_runs(replay, in, frames) && read_full_pools(replay, in, first + 1, log->end) &&
           read_hashes(replay, in, first);
}

static bool read_end(kw_replay *replay, kwi_reader *in) {
    const uint32_t end = replay->inputs.end;
    replay->cut_short = false;
    if (in->left != 0 && in->left != sizeof(uint64_t)) {
        return kwi_reader_refuse(in, "its end is of the wrong size");
    }
    if (in->left == 0 || end == replay->inputs.first) {
        return true;
    }
    const size_t kept = kwi_replay_hash_after(replay, end - 1);
    kw_buffer_truncate(&replay->hashes, kept * sizeof(kwi_frame_hash));
    return kwi_replay_add_hash(replay, end, kwi_load_u64(in->next)) || out_of_memory(in);
}

static bool read_part(kw_replay *replay, uint8_t type, kwi_reader *in) {
    const bool has_origin = replay->origin.players > 0;
    if (type == KWI_PART_ORIGIN && !has_origin) {
        return read_origin(replay, in);
    }
    if (type == KWI_PART_FRAMES && has_origin) {
        return read_frames(replay, in);
    }
    if (type == KWI_PART_END && has_origin) {
        return read_end(replay, in);
    }
    return kwi_reader_refuse(in, "it is of no known type, or out of order");
}

// A power cut can leave a file longer than what reached the disk, with zeros for the rest.
static bool is_all_zeros(const kwi_reader *file) {
    for (size_t i = 0; i < file->left; i++) {
        if (file->next[i] != 0) {
            return false;
        }
    }
    return true;
}

typedef enum progress { PART_READ, PART_MISSING, PART_BAD } progress;

static progress next_part(kw_replay *replay, kwi_reader *file, uint64_t *checksum) {
    const uint8_t *part = file->next;
    if (file->left < KWI_PART_HEAD_SIZE || is_all_zeros(file)) {
        return PART_MISSING;
    }
    // The head has a check of its own, so that a damaged size does not pass for a cut file.
    if (kwi_load_u16(part + KWI_PART_CHECK_AT) != (uint16_t)kwi_hash(part, KWI_PART_CHECK_AT, 0)) {
        kwi_reader_refuse(file, "it is damaged: the check of its head is wrong");
        return PART_BAD;
    }
    const uint64_t size = (uint64_t)KWI_PART_HEAD_SIZE + kwi_load_u32(part + KWI_PART_SIZE_AT);
    if (size + KWI_PART_TAIL_SIZE > file->left) {
        return PART_MISSING;
    }
    *checksum = kwi_hash(part, (size_t)size, *checksum);
    if (*checksum != kwi_load_u64(part + size)) {
        kwi_reader_refuse(file, "it is damaged: its checksum is wrong");
        return PART_BAD;
    }
    kwi_reader body = {part + KWI_PART_HEAD_SIZE, (size_t)size - KWI_PART_HEAD_SIZE, file->error};
    if (!read_part(replay, part[0], &body)) {
        return PART_BAD;
    }
    kwi_reader_take(file, (size_t)size + KWI_PART_TAIL_SIZE);
    return PART_READ;
}

static bool read_parts(kw_replay *replay, const uint8_t *bytes, size_t size, kw_error *error) {
    kwi_reader file = {bytes + KWI_REPLAY_HEADER_SIZE, size - KWI_REPLAY_HEADER_SIZE, error};
    uint64_t checksum = 0;
    progress last = PART_READ;
    replay->origin.format = kwi_load_u32(bytes + strlen(KWI_REPLAY_MAGIC));
    replay->cut_short = true;
    while (last == PART_READ && replay->cut_short) {
        last = next_part(replay, &file, &checksum);
    }
    if (last == PART_BAD) {
        return kw_error_prefix(error, "the part of the replay at byte %zu", size - file.left);
    }
    if (replay->origin.players == 0) {
        return kw_error_set(error, KW_ERROR_TRUNCATED, "the replay is cut short before its start");
    }
    if (!replay->cut_short && file.left > 0) {
        return kw_error_set(error, KW_ERROR_DAMAGED, "the replay has %zu bytes after its end",
                            file.left);
    }
    return true;
}

static bool check_header(const uint8_t *bytes, size_t size, kw_error *error) {
    const size_t magic_size = strlen(KWI_REPLAY_MAGIC);
    if (size > 0 && memcmp(bytes, KWI_REPLAY_MAGIC, size < magic_size ? size : magic_size) != 0) {
        return kw_error_set(error, KW_ERROR_FORMAT, "not a Kowaza replay");
    }
    if (size < KWI_REPLAY_HEADER_SIZE) {
        return kw_error_set(error, KW_ERROR_TRUNCATED, "the replay is %s",
                            size == 0 ? "empty" : "cut short before its start");
    }
    const uint32_t version = kwi_load_u32(bytes + magic_size);
    if (version < KWI_FORMAT_1 || version > KWI_NEWEST_FORMAT) {
        return kw_error_set(
            error, KW_ERROR_VERSION,
            "the replay has format version %u, and this Kowaza reads up to version %d",
            (unsigned)version, KWI_NEWEST_FORMAT);
    }
    return true;
}

kw_replay *kw_replay_read(const void *bytes, size_t size, const kw_replay_desc *desc,
                          kw_error *error) {
    kw_replay *replay = check_header(bytes, size, error) ? kwi_replay_allocate(desc, error) : NULL;
    if (replay && !read_parts(replay, bytes, size, error)) {
        kw_replay_destroy(replay);
        return NULL;
    }
    return replay;
}
