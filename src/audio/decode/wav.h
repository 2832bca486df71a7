// What the chunks of a WAV file say. wav_chunks.c reads them; wav.c and wav_adpcm.c decode.
#ifndef KOWAZA_AUDIO_DECODE_WAV_H
#define KOWAZA_AUDIO_DECODE_WAV_H

#include "asset/byte_order.h"
#include "audio/decode/decoder.h"

typedef enum kwi_wav_encoding {
    KWI_WAV_INTEGER = 1,
    KWI_WAV_MS_ADPCM = 2,
    KWI_WAV_FLOAT = 3,
    KWI_WAV_A_LAW = 6,
    KWI_WAV_MU_LAW = 7,
    KWI_WAV_IMA_ADPCM = 0x11,
    KWI_WAV_YAMAHA_ADPCM = 0x20,
    KWI_WAV_MP2 = 0x50,
    KWI_WAV_MP3 = 0x55,
} kwi_wav_encoding;

// Enough for the longest table of Microsoft ADPCM: two counts, and 256 pairs of coefficients.
enum { KWI_WAV_EXTRA_SIZE = 4 + 256 * 4 };

typedef struct kwi_wav {
    kwi_byte_order order;
    uint32_t encoding; // a kwi_wav_encoding, or one that Kowaza does not know
    uint32_t bits;     // in one channel's value
    uint32_t block_size;
    uint32_t bytes_a_second;
    uint8_t extra[KWI_WAV_EXTRA_SIZE]; // the end of the format chunk, which is the encoding's own
    size_t extra_size;
    uint64_t stated_length; // samples, from the fact chunk; 0 when there is none
    uint64_t data_at, data_size;
} kwi_wav;

// Fills in `wav`, and the decoder's rate, layout and loop.
bool kwi_wav_read_chunks(kwi_decoder *decoder, kwi_wav *wav, kw_error *error);

// Reads the chunks again for itself, so it must be handed the whole file.
extern const kwi_codec kwi_wav_adpcm_codec;

#endif
