// Stands in for each codec that was turned off when Kowaza was built, and says so.
#include "audio/decode/decoder.h"

#define LEFT_OUT(format, option)                                                                   \
    format " was left out of this build of Kowaza; build it with -D" option                        \
           "=ON, or convert the file to WAV or Ogg Vorbis"

#ifndef KWI_HAS_MP3
static bool refuse_mp3(kwi_decoder *decoder, kw_error *error) {
    (void)decoder;
    return kw_error_set(error, KW_ERROR_UNSUPPORTED, LEFT_OUT("MP3", "KOWAZA_MP3"));
}

const kwi_codec kwi_mp3_codec = {.open = refuse_mp3};
#endif

#ifndef KWI_HAS_FLAC
static bool refuse_flac(kwi_decoder *decoder, kw_error *error) {
    (void)decoder;
    return kw_error_set(error, KW_ERROR_UNSUPPORTED, LEFT_OUT("FLAC", "KOWAZA_FLAC"));
}

const kwi_codec kwi_flac_codec = {.open = refuse_flac};
#endif

#ifndef KWI_HAS_OPUS
static bool refuse_opus(kwi_decoder *decoder, kw_error *error) {
    (void)decoder;
    return kw_error_set(error, KW_ERROR_UNSUPPORTED, LEFT_OUT("Ogg Opus", "KOWAZA_OPUS"));
}

const kwi_codec kwi_opus_codec = {.open = refuse_opus};
#endif
