// The stored form of a task's or a volley's kw_effects. Most have none, and then they take a byte.
#ifndef KOWAZA_WORLD_SNAPSHOT_EFFECTS_H
#define KOWAZA_WORLD_SNAPSHOT_EFFECTS_H

#include "world/core/rules.h"
#include "world/snapshot/parser.h"
#include "world/snapshot/serializer.h"
#include "world/task/pool.h"

static inline bool kwi_effects_exist(const kwi_task_effects *effects) {
    static const kwi_task_effects none = {.flash_until = 0};
    return memcmp(effects, &none, sizeof none) != 0;
}

KWI_INLINE void kwi_serialize_effects(kwi_serializer *to, kwi_task_effects stored) {
    if (!kwi_snapshots_hold_effects(to->world) || to->without_appearance) {
        return;
    }
    const uint8_t has_any = kwi_effects_exist(&stored);
    kwi_serialize_bytes(to, "whether it has effects", &has_any, sizeof has_any);
    if (has_any) {
        kwi_serialize_bytes(to, "its effects", &stored, sizeof stored);
    }
}

KWI_INLINE bool kwi_parse_effects(kwi_snapshot_parser *in, kwi_task_effects *stored) {
    *stored = (kwi_task_effects){.flash_until = 0};
    uint8_t has_any = 0;
    if (kwi_snapshots_hold_effects(in->world) &&
        !kwi_reader_copy(&in->reader, &has_any, sizeof has_any)) {
        return false;
    }
    if (has_any > 1) {
        return kwi_parser_refuse(in, "the mark before effects is out of range");
    }
    return !has_any || kwi_reader_copy(&in->reader, stored, sizeof *stored);
}

#endif
