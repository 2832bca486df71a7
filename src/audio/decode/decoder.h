// A sound file as a seekable run of samples. A "sample" is one value for each channel.
#ifndef KOWAZA_AUDIO_DECODER_H
#define KOWAZA_AUDIO_DECODER_H

#include <kowaza/vfs.h>

enum { KWI_STEREO = 2, KWI_TAG_TEXT_SIZE = 64 };

typedef struct kwi_decoder kwi_decoder;

typedef struct kwi_codec {
    size_t state_size;
    // Fills in the decoder's description. `close` is called even if this fails.
    bool (*open)(kwi_decoder *decoder, kw_error *error);
    bool (*read)(kwi_decoder *decoder, float *out, size_t count, kw_error *error);
    bool (*seek)(kwi_decoder *decoder, int64_t sample, kw_error *error);
    void (*close)(kwi_decoder *decoder);
} kwi_codec;

struct kwi_decoder {
    int64_t rate;
    int32_t channels; // 1 or 2
    int64_t length;
    int64_t loop_start, loop_end;    // as the file gives them, unchecked; 0 where it does not
    char bad_tag[KWI_TAG_TEXT_SIZE]; // a loop tag that is not a number, or ""

    const kwi_codec *codec;
    void *state;
    kw_stream *stream;
    const kw_allocator *allocator;
};

extern const kwi_codec kwi_wav_codec;
extern const kwi_codec kwi_vorbis_codec;

// NULL on failure. Errors here and below give the cause; the caller adds the name.
kwi_decoder *kwi_decoder_open(kw_vfs *vfs, const char *name, const kw_allocator *allocator,
                              kw_error *error);

// NULL is ignored.
void kwi_decoder_close(kwi_decoder *decoder);

// Gives exactly `count` samples, interleaved and finite. Do not read past `length`.
bool kwi_decoder_read(kwi_decoder *decoder, float *out, size_t count, kw_error *error);

bool kwi_decoder_seek(kwi_decoder *decoder, int64_t sample, kw_error *error);

// For codecs: reads exactly `size` bytes of the file, from `offset`.
bool kwi_decoder_bytes(kwi_decoder *decoder, uint64_t offset, void *bytes, size_t size,
                       kw_error *error);

// For codecs: refuses a rate or a number of channels that the mixer does not take.
bool kwi_decoder_check_format(const kwi_decoder *decoder, kw_error *error);

#endif
