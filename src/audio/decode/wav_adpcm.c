// WAV files of ADPCM, decoded one block at a time.
//
// A block of IMA or Microsoft ADPCM starts with each channel's state, so it can be decoded alone.
// Yamaha's has no such header: a seek must decode from the start, or from the last seek's place.
#include "audio/decode/adpcm.h"
#include "audio/decode/wav.h"

#include "base/bits.h"

enum { NIBBLE_BITS = 4, NIBBLE = 0x0F, FULL_SCALE = 32768 };

// The header of one channel: a value, a step's index, and a byte of padding.
enum { IMA_HEADER_SIZE = 4, IMA_STEP_AT = 2, IMA_WORD_SIZE = 4 };

// The header has four fields, each for all channels in turn: a byte that chooses the weights, and
// 16 bits each for the step, the second value and the first.
enum { MICROSOFT_HEADER_SIZE = 7, MICROSOFT_HEADER_VALUES = 2, MICROSOFT_TABLE_AT = 4 };

enum { YAMAHA_BYTES_A_CHANNEL = 1024 }; // Kowaza's own choice of a block

typedef struct adpcm_place {
    int64_t block; // the next to be decoded
    kwi_adpcm channels[KWI_MOST_CHANNELS];
} adpcm_place;

typedef struct adpcm_state {
    kwi_wav file;
    size_t channels;
    size_t block_length; // samples
    uint8_t *bytes;      // of the latest block
    int16_t *values;     // of the latest block, interleaved
    adpcm_place place;
    adpcm_place last_seek;
} adpcm_state;

// --- Blocks ---

// How many samples `size` bytes at the start of a block hold.
static size_t samples_in(const adpcm_state *adpcm, size_t size) {
    const size_t channels = adpcm->channels;
    if (adpcm->file.encoding == KWI_WAV_IMA_ADPCM) {
        const size_t words = size / channels / IMA_WORD_SIZE; // for each channel, with its header
        return words == 0 ? 0 : 1 + (words - 1) * IMA_WORD_SIZE * CHAR_BIT / adpcm->file.bits;
    }
    if (adpcm->file.encoding == KWI_WAV_MS_ADPCM) {
        const size_t header_size = MICROSOFT_HEADER_SIZE * channels;
        return size < header_size ? 0
                                  : MICROSOFT_HEADER_VALUES + (size - header_size) * 2 / channels;
    }
    return size * 2 / channels;
}

// The channels take turns with words of four bytes. Codes fill each byte from its lowest bit.
static void decode_ima(const adpcm_state *adpcm, size_t channel) {
    const uint32_t bits = adpcm->file.bits;
    const uint8_t *word = adpcm->bytes + channel * IMA_HEADER_SIZE;
    kwi_adpcm state = {.value = (int16_t)kwi_load_u16(word), .step = word[IMA_STEP_AT]};
    adpcm->values[channel] = (int16_t)state.value;
    uint64_t pending = 0;
    uint32_t pending_bits = 0;
    for (size_t i = 1; i < adpcm->block_length; i++) {
        if (pending_bits < bits) {
            word += adpcm->channels * IMA_WORD_SIZE;
            pending |= (uint64_t)kwi_load_u32(word) << pending_bits;
            pending_bits += IMA_WORD_SIZE * CHAR_BIT;
        }
        const uint32_t code = (uint32_t)pending & ((1U << bits) - 1);
        adpcm->values[i * adpcm->channels + channel] = kwi_adpcm_next_ima(&state, code, bits);
        pending >>= bits;
        pending_bits -= bits;
    }
}

// Every file starts its table with the same seven pairs, and may add its own.
static bool choose_weights(const kwi_wav *file, size_t choice, kwi_adpcm *state) {
    static const int16_t standard[][2] = {{256, 0}, {512, -256}, {0, 0},     {192, 64},
                                          {240, 0}, {460, -208}, {392, -232}};
    const size_t at = MICROSOFT_TABLE_AT + choice * sizeof standard[0];
    if (choice >= KW_COUNT(standard) && at + sizeof standard[0] > file->extra_size) {
        return false;
    }
    for (size_t i = 0; i < KW_COUNT(state->weights); i++) {
        const uint8_t *own = file->extra + at + i * sizeof(int16_t);
        state->weights[i] = choice < KW_COUNT(standard)
                                ? standard[choice][i]
                                : (int16_t)kwi_load_ordered(own, sizeof(int16_t), file->order);
    }
    return true;
}

// The channels take turns with codes, which fill each byte from its highest bit.
static bool decode_microsoft(const adpcm_state *adpcm, size_t channel) {
    const size_t channels = adpcm->channels;
    const size_t field_size = channels * sizeof(int16_t);
    const uint8_t *step = adpcm->bytes + channels + channel * sizeof(int16_t);
    kwi_adpcm state = {.step = kwi_load_u16(step),
                       .value = (int16_t)kwi_load_u16(step + field_size),
                       .earlier = (int16_t)kwi_load_u16(step + 2 * field_size)};
    if (!choose_weights(&adpcm->file, adpcm->bytes[channel], &state)) {
        return false;
    }
    adpcm->values[channel] = (int16_t)state.earlier;
    adpcm->values[channels + channel] = (int16_t)state.value;
    const uint8_t *codes = adpcm->bytes + MICROSOFT_HEADER_SIZE * channels;
    int16_t *out = adpcm->values + MICROSOFT_HEADER_VALUES * channels;
    const size_t count = (adpcm->block_length - MICROSOFT_HEADER_VALUES) * channels;
    for (size_t i = channel; i < count; i += channels) {
        const uint32_t code = i % 2 == 0 ? codes[i / 2] >> NIBBLE_BITS : codes[i / 2] & NIBBLE;
        out[i] = kwi_adpcm_next_microsoft(&state, code);
    }
    return true;
}

// The channels take turns with codes, which fill each byte from its lowest bit.
static void decode_yamaha(adpcm_state *adpcm, size_t channel) {
    const uint8_t *codes = adpcm->bytes;
    for (size_t i = channel; i < adpcm->block_length * adpcm->channels; i += adpcm->channels) {
        const uint32_t code = i % 2 == 0 ? codes[i / 2] & NIBBLE : codes[i / 2] >> NIBBLE_BITS;
        adpcm->values[i] = kwi_adpcm_next_yamaha(&adpcm->place.channels[channel], code);
    }
}

static bool decode_next_block(kwi_decoder *decoder, kw_error *error) {
    adpcm_state *adpcm = decoder->state;
    const kwi_wav *file = &adpcm->file;
    const uint64_t at = file->data_at + (uint64_t)adpcm->place.block++ * file->block_size;
    if (!kwi_span_peek(&decoder->span, at, adpcm->bytes, file->block_size, error)) {
        return false;
    }
    for (size_t channel = 0; channel < adpcm->channels; channel++) {
        if (file->encoding == KWI_WAV_IMA_ADPCM) {
            decode_ima(adpcm, channel);
        } else if (file->encoding == KWI_WAV_YAMAHA_ADPCM) {
            decode_yamaha(adpcm, channel);
        } else if (!decode_microsoft(adpcm, channel)) {
            return kwi_span_fail(&decoder->span, "ADPCM", error);
        }
    }
    return true;
}

// --- The codec ---

// A block's length follows from its size. The format chunk may state a smaller one, which counts if
// it leaves under half of the block unused. Some programs put other numbers there.
static size_t choose_block_length(const adpcm_state *adpcm) {
    const kwi_wav *file = &adpcm->file;
    const size_t room = samples_in(adpcm, file->block_size);
    const size_t stated = (size_t)kwi_load_ordered(file->extra, sizeof(uint16_t), file->order);
    const bool is_plausible = stated <= room && stated > room / 2;
    return is_plausible && file->encoding != KWI_WAV_YAMAHA_ADPCM ? stated : room;
}

// The last block may be short, or be padded past the length that the fact chunk states.
static int64_t measure_length(const adpcm_state *adpcm) {
    const kwi_wav *file = &adpcm->file;
    const size_t rest = samples_in(adpcm, (size_t)(file->data_size % file->block_size));
    const uint64_t length = file->data_size / file->block_size * adpcm->block_length +
                            (rest < adpcm->block_length ? rest : adpcm->block_length);
    const uint64_t stated = file->stated_length;
    const bool trims_padding =
        stated > 0 && stated < length && length - stated < adpcm->block_length;
    return (int64_t)(trims_padding ? stated : length);
}

static bool open_adpcm(kwi_decoder *decoder, kw_error *error) {
    adpcm_state *adpcm = decoder->state;
    kwi_wav *file = &adpcm->file;
    if (!kwi_wav_read_chunks(decoder, file, error)) {
        return false;
    }
    adpcm->channels = (size_t)decoder->layout.channels;
    if (file->encoding == KWI_WAV_IMA_ADPCM &&
        (file->bits < KWI_IMA_FEWEST_BITS || file->bits > KWI_IMA_MOST_BITS)) {
        file->bits = NIBBLE_BITS; // some programs state the 16 bits that it decodes to
    }
    if (file->encoding == KWI_WAV_YAMAHA_ADPCM) {
        file->block_size = (uint32_t)(YAMAHA_BYTES_A_CHANNEL * adpcm->channels);
    }
    adpcm->block_length = choose_block_length(adpcm);
    if (adpcm->block_length == 0) {
        return kw_error_set(error, KW_ERROR_DAMAGED, "the WAV file's ADPCM blocks are too short");
    }
    decoder->length = measure_length(adpcm);
    adpcm->bytes = KW_ALLOC(decoder->allocator, file->block_size);
    adpcm->values = KW_NEW(decoder->allocator, int16_t, adpcm->block_length * adpcm->channels);
    return (adpcm->bytes && adpcm->values) || kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
}

// Makes `block` the next to be decoded. A loop goes back to the same block each time.
static bool go_to_block(kwi_decoder *decoder, int64_t block, kw_error *error) {
    adpcm_state *adpcm = decoder->state;
    if (adpcm->file.encoding != KWI_WAV_YAMAHA_ADPCM) {
        adpcm->place.block = block;
        return true;
    }
    adpcm->place = adpcm->last_seek.block <= block ? adpcm->last_seek : (adpcm_place){0};
    while (adpcm->place.block < block) {
        if (!decode_next_block(decoder, error)) {
            return false;
        }
    }
    adpcm->last_seek = adpcm->place;
    return true;
}

static int64_t read_adpcm(kwi_decoder *decoder, float *out, size_t count, kw_error *error) {
    const adpcm_state *adpcm = decoder->state;
    const int64_t block = decoder->position / (int64_t)adpcm->block_length;
    const bool is_decoded = block == adpcm->place.block - 1;
    const bool is_next = block == adpcm->place.block;
    if (!is_decoded &&
        !((is_next || go_to_block(decoder, block, error)) && decode_next_block(decoder, error))) {
        return -1;
    }
    const size_t first = (size_t)(decoder->position % (int64_t)adpcm->block_length);
    count = count < adpcm->block_length - first ? count : adpcm->block_length - first;
    for (size_t i = 0; i < count * adpcm->channels; i++) {
        out[i] = (float)adpcm->values[first * adpcm->channels + i] / FULL_SCALE;
    }
    return (int64_t)count;
}

static void close_adpcm(kwi_decoder *decoder) {
    const adpcm_state *adpcm = decoder->state;
    kw_free(decoder->allocator, adpcm->bytes);
    kw_free(decoder->allocator, adpcm->values);
}

const kwi_codec kwi_wav_adpcm_codec = {.state_size = sizeof(adpcm_state),
                                       .open = open_adpcm,
                                       .read = read_adpcm,
                                       .close = close_adpcm};
