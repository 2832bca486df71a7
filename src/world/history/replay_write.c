// A replay's file is a series of parts, each with a checksum that is seeded by the one before.
#include "base/hash.h"
#include "world/history/replay.h"

typedef struct writer {
    const kw_replay *replay;
    kw_buffer *out;
    uint64_t checksum; // of the last part
    size_t part_start;
} writer;

static void put_varint(kw_buffer *out, uint32_t value) {
    for (; value >= KWI_VARINT_MORE; value >>= KWI_VARINT_BITS) {
        kw_buffer_u8(out, (uint8_t)(value | KWI_VARINT_MORE));
    }
    kw_buffer_u8(out, (uint8_t)value);
}

static void begin_part(writer *to, kwi_part_type type) {
    const uint8_t head[KWI_PART_HEAD_SIZE] = {(uint8_t)type};
    to->part_start = to->out->size;
    kw_buffer_append(to->out, head, sizeof head);
}

static void end_part(writer *to) {
    if (to->out->failed) {
        return;
    }
    uint8_t *part = to->out->data + to->part_start;
    const size_t size = to->out->size - to->part_start;
    kwi_store_u32(part + KWI_PART_SIZE_AT, (uint32_t)(size - KWI_PART_HEAD_SIZE));
    kwi_store_u16(part + KWI_PART_CHECK_AT, (uint16_t)kwi_hash(part, KWI_PART_CHECK_AT, 0));
    to->checksum = kwi_hash(part, size, to->checksum);
    kw_buffer_u64(to->out, to->checksum);
}

static void put_full_pools(const writer *to, uint32_t first, uint32_t last) {
    if (to->replay->origin.format != KWI_FORMAT_1) {
        kwi_full_pools_write(&to->replay->full_pools, first, last, to->out);
    }
}

static void put_origin(writer *to) {
    const kwi_replay_origin *origin = &to->replay->origin;
    kw_buffer_text(to->out, KWI_REPLAY_MAGIC);
    kw_buffer_u32(to->out, origin->format);
    begin_part(to, KWI_PART_ORIGIN);
    if (origin->format == KWI_FORMAT_1) {
        kw_buffer_u32(to->out, origin->version);
        kw_buffer_u64(to->out, origin->fingerprint);
    } else {
        kw_buffer_i32(to->out, origin->rules);
        kw_buffer_u32(to->out, origin->version);
        kw_buffer_append(to->out, origin->definitions.data, origin->definitions.size);
    }
    kw_buffer_u64(to->out, origin->seed);
    kw_buffer_u32(to->out, to->replay->inputs.first);
    kw_buffer_u64(to->out, origin->hash);
    kw_buffer_u8(to->out, (uint8_t)origin->players);
    kw_buffer_u8(to->out, origin->is_snapshot);
    put_full_pools(to, to->replay->inputs.first, to->replay->inputs.first);
    kw_buffer_append(to->out, origin->data.data, origin->data.size);
    end_part(to);
}

// A byte with a bit for each word that differs from `previous`, and then those words.
static void put_input(kw_buffer *out, const kw_input *input, const kw_input *previous) {
    uint16_t words[KWI_INPUT_WORDS];
    uint16_t old_words[KWI_INPUT_WORDS];
    memcpy(words, input, sizeof words);
    memcpy(old_words, previous, sizeof old_words);
    uint32_t changed = 0;
    for (uint32_t i = 0; i < KWI_INPUT_WORDS; i++) {
        changed |= (uint32_t)(words[i] != old_words[i]) << i;
    }
    kw_buffer_u8(out, (uint8_t)changed);
    for (uint32_t i = 0; i < KWI_INPUT_WORDS; i++) {
        if (changed >> i & 1) {
            kw_buffer_u16(out, words[i]);
        }
    }
}

static void put_runs(const writer *to, uint32_t first, uint32_t end) {
    static const kw_input nothing[KW_MAX_PLAYERS];
    const kwi_input_log *log = &to->replay->inputs;
    const kw_input *previous = nothing;
    uint32_t frame = first;
    for (size_t i = kwi_input_log_find(log, first); frame < end; i++) {
        const kw_input *inputs = kwi_input_log_change(log, i)->inputs;
        const bool is_last = i + 1 == kwi_input_log_count(log);
        const uint32_t next = is_last ? end : kwi_input_log_change(log, i + 1)->frame;
        put_varint(to->out, (next < end ? next : end) - frame);
        for (uint32_t player = 0; player < to->replay->origin.players; player++) {
            put_input(to->out, &inputs[player], &previous[player]);
        }
        previous = inputs;
        frame = next;
    }
}

static void put_frames(writer *to, uint32_t first, uint32_t end) {
    if (first == end) {
        return;
    }
    begin_part(to, KWI_PART_FRAMES);
    put_varint(to->out, first);
    put_varint(to->out, end - first);
    put_runs(to, first, end);
    put_full_pools(to, first + 1, end);
    uint32_t frame = first;
    const size_t last = kwi_replay_hash_after(to->replay, end);
    for (size_t i = kwi_replay_hash_after(to->replay, first); i < last; i++) {
        const kwi_frame_hash *recorded = kwi_replay_hash(to->replay, i);
        put_varint(to->out, recorded->frame - frame);
        kw_buffer_u64(to->out, recorded->hash);
        frame = recorded->frame;
    }
    end_part(to);
}

bool kw_replay_flush(kw_replay *replay, kw_buffer *out) {
    writer to = {.replay = replay, .out = out, .checksum = replay->flushed_checksum};
    if (!replay->flushed_origin) {
        put_origin(&to);
    }
    put_frames(&to, replay->flushed_end, replay->inputs.end);
    if (out->failed) {
        return false;
    }
    replay->flushed_origin = true;
    replay->flushed_end = replay->inputs.end;
    replay->flushed_checksum = to.checksum;
    return true;
}

bool kw_replay_write(const kw_replay *replay, kw_world *world, kw_buffer *out) {
    const kwi_input_log *inputs = &replay->inputs;
    const bool ends_here =
        world && kw_frame(world) >= inputs->first && kw_frame(world) <= inputs->end;
    writer to = {.replay = replay, .out = out};
    put_origin(&to);
    put_frames(&to, inputs->first, ends_here ? kw_frame(world) : inputs->end);
    begin_part(&to, KWI_PART_END);
    if (ends_here) {
        kw_buffer_u64(out, kw_world_hash(world));
    }
    end_part(&to);
    return !out->failed;
}
