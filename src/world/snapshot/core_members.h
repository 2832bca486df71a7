// The stored layout of the state that belongs to no task, bullet or field.
#ifndef KOWAZA_WORLD_SNAPSHOT_CORE_MEMBERS_H
#define KOWAZA_WORLD_SNAPSHOT_CORE_MEMBERS_H

#include "world/snapshot/members.h"

enum { KWI_ALL_CLOCKS = (1 << KW_MAX_CLOCKS) - 1 };

static const kwi_stored_member kwi_core_members[] = {
    KWI_BYTES_MEMBER(kwi_core, "frame", frame),
    KWI_BYTES_MEMBER(kwi_core, "seed", seed),
    KWI_BYTES_MEMBER(kwi_core, "random stream", random),
    KWI_BYTES_MEMBER(kwi_core, "count of fields", field_serial),
    KWI_FLOATS_MEMBER(kwi_core, "camera", camera),
    KWI_BYTES_MEMBER(kwi_core, "clocks", clocks),
    KWI_BITS_MEMBER(kwi_core, "paused clocks", paused_clocks, KWI_ALL_CLOCKS),
    KWI_BYTES_MEMBER(kwi_core, "inputs", inputs),
    KWI_BYTES_MEMBER(kwi_core, "previous buttons", previous_buttons),
    KWI_APPEARANCE_MEMBER(kwi_core, "music", music, KWI_MEMBER_BYTES, 0),
    KWI_APPEARANCE_MEMBER(kwi_core, "start of the music", music_since, KWI_MEMBER_BYTES, 0),
};

#endif
