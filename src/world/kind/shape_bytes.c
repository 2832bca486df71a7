// A shape as bytes: its type, its offset, and then only the numbers that its type uses.
#include "world/kind/kind.h"

enum { TYPE_BYTES = sizeof(uint32_t), HEAD_BYTES = TYPE_BYTES + sizeof(kw_vec2) };

_Static_assert(HEAD_BYTES + sizeof(((kw_shape *)0)->as.polygon) <= KWI_SHAPE_MAX_BYTES,
               "a polygon fits");

static size_t numbers_size(const kw_shape *shape) {
    switch (shape->type) {
    case KW_SHAPE_RECT:
        return sizeof shape->as.rect;
    case KW_SHAPE_CIRCLE:
        return sizeof shape->as.circle;
    case KW_SHAPE_SEGMENT:
        return sizeof shape->as.segment;
    case KW_SHAPE_CAPSULE:
        return sizeof shape->as.capsule;
    case KW_SHAPE_BOX:
        return sizeof shape->as.box;
    case KW_SHAPE_POLYGON:
        return sizeof(int32_t) + (size_t)shape->as.polygon.count * sizeof(kw_vec2);
    default:
        return 0;
    }
}

size_t kwi_shape_encode(const kw_shape *shape, uint8_t bytes[KWI_SHAPE_MAX_BYTES]) {
    kwi_store_u32(bytes, shape->type);
    memcpy(bytes + TYPE_BYTES, &shape->offset, sizeof shape->offset);
    memcpy(bytes + HEAD_BYTES, &shape->as, numbers_size(shape));
    return HEAD_BYTES + numbers_size(shape);
}

bool kwi_shape_decode(const uint8_t *bytes, size_t size, kw_shape *shape) {
    if (size < HEAD_BYTES || size > KWI_SHAPE_MAX_BYTES || kwi_load_u32(bytes) >= KW_SHAPE_MASK) {
        return false;
    }
    *shape = (kw_shape){.type = (kw_shape_type)kwi_load_u32(bytes)};
    memcpy(&shape->offset, bytes + TYPE_BYTES, sizeof shape->offset);
    memcpy(&shape->as, bytes + HEAD_BYTES, size - HEAD_BYTES);
    return kw_shape_is_valid(shape) && size == HEAD_BYTES + numbers_size(shape);
}
