// Stands in for each codec that was turned off when Kowaza was built, and says so.
#include "audio/decode/decoder.h"

#include "base/left_out.h"

#ifndef KWI_HAS_VORBIS
static bool refuse_vorbis(kwi_decoder *decoder, kw_error *error) {
    (void)decoder;
    return kw_error_set(error, KW_ERROR_UNSUPPORTED,
                        "Ogg Vorbis " KWI_LEFT_OUT("KOWAZA_VORBIS", "vorbis"));
}

const kwi_codec kwi_vorbis_codec = {.open = refuse_vorbis};
#endif

#ifndef KWI_HAS_MP3
static bool refuse_mp3(kwi_decoder *decoder, kw_error *error) {
    (void)decoder;
    return kw_error_set(error, KW_ERROR_UNSUPPORTED, "MP3 " KWI_LEFT_OUT("KOWAZA_MP3", "mp3"));
}

const kwi_codec kwi_mp3_codec = {.open = refuse_mp3};
#endif

#ifndef KWI_HAS_FLAC
static bool refuse_flac(kwi_decoder *decoder, kw_error *error) {
    (void)decoder;
    return kw_error_set(error, KW_ERROR_UNSUPPORTED, "FLAC " KWI_LEFT_OUT("KOWAZA_FLAC", "flac"));
}

const kwi_codec kwi_flac_codec = {.open = refuse_flac};
#endif

#ifndef KWI_HAS_OPUS
static bool refuse_opus(kwi_decoder *decoder, kw_error *error) {
    (void)decoder;
    return kw_error_set(error, KW_ERROR_UNSUPPORTED,
                        "Ogg Opus " KWI_LEFT_OUT("KOWAZA_OPUS", "opus"));
}

const kwi_codec kwi_opus_codec = {.open = refuse_opus};
#endif
