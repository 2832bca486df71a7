// Finds the links of an Ogg file: the files that were joined end to end to make it. Most have one.
#ifndef KOWAZA_AUDIO_DECODE_OGG_LINKS_H
#define KOWAZA_AUDIO_DECODE_OGG_LINKS_H

#include "audio/decode/decoder.h"

typedef struct kwi_ogg_link {
    const kwi_codec *codec;
    uint64_t offset, size; // bytes, in the decoder's span
    // The rest is left at 0, for the caller to fill in.
    int64_t rate, length; // of the link by itself
    int64_t start, end;   // samples, in the joined sound
} kwi_ogg_link;

// Appends at least one kwi_ogg_link to `links`, or fails. It refuses a file that ends within a
// page, and warns of one that ends between pages with no end mark.
bool kwi_ogg_find_links(kwi_decoder *decoder, kw_buffer *links, kw_error *error);

#endif
