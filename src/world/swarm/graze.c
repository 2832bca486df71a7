// The bits of a bullet's tag that say which kinds of sensor have touched it.
#include "world/swarm/swarm.h"

static bool may_sense(const kw_kind_desc *desc, uint32_t group) {
    return desc->sensor.type != KW_SHAPE_NONE && (desc->senses == 0 || (desc->senses & group));
}

// In a world with timelines, the last of the bits is KWI_TAG_REVERSED.
static uint32_t sensor_bit_count(const kw_world *world) {
    return world->timelines ? KWI_TAG_SENSOR_COUNT - 1 : KWI_TAG_SENSOR_COUNT;
}

// Kinds whose sensors may meet the group take the bits in turn, and any further ones share the
// last.
uint32_t kwi_sensor_bit(const kw_world *world, int32_t sensing_kind, uint32_t group) {
    const uint32_t last = sensor_bit_count(world) - 1;
    uint32_t rank = 0;
    for (int32_t i = 0; i < sensing_kind && rank < last; i++) {
        rank += may_sense(&world->kinds[i].desc, group);
    }
    return 1U << (KWI_TAG_SENSOR_SHIFT + rank);
}

uint32_t kwi_sensor_bits_carried(const kw_world *world, uint32_t tag, uint32_t from_group,
                                 uint32_t to_group) {
    const uint32_t bits = tag & ((1U << sensor_bit_count(world)) - 1) << KWI_TAG_SENSOR_SHIFT;
    if (bits == 0 || from_group == to_group) {
        return bits;
    }
    uint32_t carried = 0;
    for (int32_t i = 0; i < world->kind_count; i++) {
        const kw_kind_desc *desc = &world->kinds[i].desc;
        if (may_sense(desc, from_group) && may_sense(desc, to_group) &&
            (bits & kwi_sensor_bit(world, i, from_group)) != 0) {
            carried |= kwi_sensor_bit(world, i, to_group);
        }
    }
    return carried;
}
