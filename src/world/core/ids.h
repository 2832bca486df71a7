// The bits of an id. Games keep ids in their state, so this layout is part of the snapshot format.
//
//     a task:    0 | serial (41 bits) | slot (22 bits)
//     a bullet:  1 | kind (15 bits)   | serial (48 bits)
#ifndef KOWAZA_WORLD_CORE_IDS_H
#define KOWAZA_WORLD_CORE_IDS_H

#include <kowaza/id.h>

enum { KWI_SLOT_BITS = 22, KWI_TASK_SERIAL_BITS = 41, KWI_BULLET_SERIAL_BITS = 48 };

#define KWI_BULLET_BIT (UINT64_C(1) << 63)

static inline uint64_t kwi_id_bits(kw_id id) {
    return (uint64_t)id.high << 32 | id.low;
}

static inline kw_id kwi_id_from_bits(uint64_t bits) {
    return (kw_id){(uint32_t)bits, (uint32_t)(bits >> 32)};
}

static inline bool kwi_id_is_bullet(kw_id id) {
    return (kwi_id_bits(id) & KWI_BULLET_BIT) != 0;
}

static inline kw_id kwi_task_id(uint64_t serial, uint32_t slot) {
    return kwi_id_from_bits(serial << KWI_SLOT_BITS | slot);
}

static inline uint32_t kwi_task_slot(kw_id id) {
    return id.low & ((1U << KWI_SLOT_BITS) - 1);
}

static inline uint64_t kwi_task_serial(kw_id id) {
    return kwi_id_bits(id) >> KWI_SLOT_BITS;
}

static inline kw_id kwi_bullet_id(int32_t kind, uint64_t serial) {
    return kwi_id_from_bits(KWI_BULLET_BIT | (uint64_t)kind << KWI_BULLET_SERIAL_BITS | serial);
}

static inline int32_t kwi_bullet_kind(kw_id id) {
    return (int32_t)((kwi_id_bits(id) & ~KWI_BULLET_BIT) >> KWI_BULLET_SERIAL_BITS);
}

static inline uint64_t kwi_bullet_serial(kw_id id) {
    return kwi_id_bits(id) & ((UINT64_C(1) << KWI_BULLET_SERIAL_BITS) - 1);
}

#endif
