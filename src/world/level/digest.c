// The hash of all that play can read of a level. Tiles and tile objects that have no class, name or
// properties are only art, and stay out of it, so that a replay survives their being repainted.
#include "world/level/planner.h"

static uint64_t add_text(uint64_t hash, const char *text) {
    return kwi_hash(text, strlen(text), hash);
}

static uint64_t add_properties(uint64_t hash, kw_properties properties) {
    hash = kwi_hash(&properties.count, sizeof properties.count, hash);
    for (int32_t i = 0; i < properties.count; i++) {
        const kw_property *property = &properties.items[i];
        const double numbers[] = {property->type, property->number, property->level,
                                  property->point.x, property->point.y};
        hash = kwi_hash(numbers, sizeof numbers, hash);
        hash = kwi_hash(&property->color, sizeof property->color, hash);
        hash = add_text(add_text(hash, property->name), property->text);
        hash = add_properties(hash, property->members);
    }
    return hash;
}

void kwi_digest_bytes(kwi_planner *planner, const void *bytes, size_t size) {
    planner->digest = kwi_hash(bytes, size, planner->digest);
}

void kwi_digest_shape(kwi_planner *planner, const kw_shape *shape) {
    uint8_t bytes[KWI_SHAPE_MAX_BYTES];
    kwi_digest_bytes(planner, bytes, kwi_shape_encode(shape, bytes));
}

uint64_t kwi_digest_of_tile(const kwi_map_tile *tile) {
    const kw_map_tile *info = &tile->info;
    if (!info->class_name[0] && info->properties.count == 0) {
        return 0;
    }
    return add_properties(add_text((uint64_t)info->id, info->class_name), info->properties);
}

void kwi_digest_object(kwi_planner *planner, const kw_map_object *object) {
    if (object->type == KW_OBJECT_TILE && !object->name[0] && !object->class_name[0] &&
        object->properties.count == 0) {
        return;
    }
    const int32_t numbers[] = {object->id, (int32_t)object->type, (int32_t)object->flip,
                               object->visible};
    const float lengths[] = {object->pos.x, object->pos.y, object->size.x, object->size.y,
                             object->angle};
    kwi_digest_bytes(planner, numbers, sizeof numbers);
    kwi_digest_bytes(planner, lengths, sizeof lengths);
    kwi_digest_bytes(planner, object->points, (size_t)object->point_count * sizeof(kw_vec2));
    const uint64_t named = add_text(add_text(planner->digest, object->name), object->class_name);
    planner->digest = add_properties(add_text(named, object->text), object->properties);
}

void kwi_digest_level(kwi_planner *planner, const kw_level *level) {
    kwi_digest_bytes(planner, &level->bounds, sizeof level->bounds);
    kwi_digest_bytes(planner, &level->world_pos, sizeof level->world_pos);
    const uint64_t named = add_text(add_text(planner->digest, level->name), level->class_name);
    planner->digest = add_properties(named, level->properties);
    for (int32_t i = 0; i < level->layer_count; i++) {
        if (level->layers[i].properties.count > 0) {
            planner->digest = add_properties(planner->digest, level->layers[i].properties);
        }
    }
}
