// A guard against Vorbis headers that would take much memory.
#ifndef KOWAZA_AUDIO_DECODE_VORBIS_SETUP_H
#define KOWAZA_AUDIO_DECODE_VORBIS_SETUP_H

#include "audio/decode/span.h"

// Refuses a link whose codebooks are out of all proportion to the header that describes them.
// Other faults in that header are left for libvorbis to find.
bool kwi_vorbis_check_setup(const kwi_span *link, kw_error *error);

#endif
