// A sound file as a seekable run of samples. A "sample" is one value for each channel.
//
// Each format has a codec, which reads the file's own channels. The decoder around it does what all
// formats share: it checks the limits, mixes surround down, and keeps values finite.
#ifndef KOWAZA_AUDIO_DECODE_DECODER_H
#define KOWAZA_AUDIO_DECODE_DECODER_H

#include "audio/decode/downmix.h"
#include "audio/decode/loop_tags.h"
#include "audio/decode/span.h"

typedef struct kwi_decoder kwi_decoder;

typedef struct kwi_codec {
    size_t state_size;
    // Fills in the decoder's rate, layout, length and tags. `close` is called even if this fails.
    bool (*open)(kwi_decoder *decoder, kw_error *error);
    // Gives up to `count` interleaved samples, and returns how many: 0 at the end, -1 on failure.
    int64_t (*read)(kwi_decoder *decoder, float *out, size_t count, kw_error *error);
    // NULL for a codec whose `read` goes by the decoder's `position`.
    bool (*seek)(kwi_decoder *decoder, int64_t sample, kw_error *error);
    void (*close)(kwi_decoder *decoder); // may be NULL
} kwi_codec;

struct kwi_decoder {
    int64_t rate;
    int32_t channels; // of the samples that kwi_decoder_read gives: 1 or 2
    int64_t length;
    int64_t position;
    kwi_loop_tags loop_tags;
    kw_error warning; // set when the file plays, but may have been cut short

    kwi_speaker_layout layout; // of the file itself
    kwi_downmix downmix;
    const kwi_codec *codec;
    void *state;
    kwi_span span;
    kw_stream *owned_stream;
    const kw_allocator *allocator;
};

// NULL on failure. Errors here and below give the cause; the caller adds the name.
kwi_decoder *kwi_decoder_open(kw_vfs *vfs, const char *name, const kw_allocator *allocator,
                              kw_error *error);

// NULL is ignored.
void kwi_decoder_close(kwi_decoder *decoder);

// Gives exactly `count` samples, interleaved and finite. Do not read past `length`.
bool kwi_decoder_read(kwi_decoder *decoder, float *out, size_t count, kw_error *error);

// The same, with a mono file's value on both sides.
bool kwi_decoder_read_stereo(kwi_decoder *decoder, kwi_stereo *out, size_t count, kw_error *error);

bool kwi_decoder_seek(kwi_decoder *decoder, int64_t sample, kw_error *error);

// The loop that the file gives, or else the whole file.
bool kwi_decoder_get_loop(const kwi_decoder *decoder, kwi_loop *loop, kw_error *error);

// --- For codecs ---

extern const kwi_codec kwi_any_codec; // tells the format, and hands over to one of the others
extern const kwi_codec kwi_wav_codec;
extern const kwi_codec kwi_ogg_codec;
extern const kwi_codec kwi_vorbis_codec;
extern const kwi_codec kwi_opus_codec;
extern const kwi_codec kwi_flac_codec;
extern const kwi_codec kwi_mp3_codec;

// Opens a part of a file whose codec is known. The span's stream must outlive the decoder.
kwi_decoder *kwi_decoder_open_span(const kwi_codec *codec, const kwi_span *span,
                                   const kw_allocator *allocator, kw_error *error);

// Ends a codec's `open` by passing the work to another. The caller's state is freed.
bool kwi_decoder_hand_over(kwi_decoder *decoder, const kwi_codec *codec, kwi_span span,
                           kw_error *error);

// Refuses a rate or a number of channels that the mixer does not take.
bool kwi_decoder_check_format(const kwi_decoder *decoder, kw_error *error);

// Notes why a file that plays may have been cut short.
void kwi_decoder_warn(kwi_decoder *decoder, const char *reason);

#endif
