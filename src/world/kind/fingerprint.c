// Hashes of definitions. Both sorts are part of the stored formats, so their bytes must not change.
//
// The fingerprint is one hash of all that shapes play or a snapshot. A snapshot must match it.
// A kind's digest is a hash of only what that kind can change about play. A replay must match each
// of those, so it survives new names, decoration and capacities. Art and sound are in neither.
#include <kowaza/snapshot.h>

#include "world/kind/clips.h"
#include "world/kind/timeline.h"

static void add_block(kw_buffer *out, const void *bytes, size_t size) {
    kw_buffer_u64(out, size);
    kw_buffer_append(out, bytes, size);
}

static void add_mask(kw_buffer *out, const kw_mask *mask) {
    kw_buffer_i32(out, kw_mask_width(mask));
    kw_buffer_i32(out, kw_mask_height(mask));
    void *bytes = kw_buffer_extend(out, kw_mask_bytes_size(mask));
    if (bytes) {
        kw_mask_write_bytes(mask, bytes);
    }
}

static void add_tiles(kw_buffer *out, const kw_tiles *tiles) {
    kw_buffer_i32(out, tiles->columns);
    kw_buffer_f32(out, tiles->tile_size.x);
    kw_buffer_f32(out, tiles->tile_size.y);
    add_block(out, tiles->cells, (size_t)tiles->columns * (size_t)tiles->rows);
    add_block(out, tiles->flags, tiles->flags ? KW_TILE_VALUES : 0);
}

static void add_compound(kw_buffer *out, const kw_compound *compound) {
    int32_t count = 0;
    const kw_compound_part *parts = kw_compound_parts(compound, &count);
    kw_buffer_i32(out, count);
    for (int32_t i = 0; i < count; i++) {
        uint8_t bytes[KWI_SHAPE_MAX_BYTES];
        add_block(out, bytes, kwi_shape_encode(&parts[i].shape, bytes));
        kw_buffer_i32(out, parts[i].one_way);
    }
}

static void add_shape(kw_buffer *out, const kw_shape *shape) {
    uint8_t bytes[KWI_SHAPE_MAX_BYTES];
    add_block(out, bytes, kwi_shape_encode(shape, bytes));
    if (shape->type == KW_SHAPE_MASK) {
        add_mask(out, shape->as.mask);
    } else if (shape->type == KW_SHAPE_TILES) {
        add_tiles(out, shape->as.tiles);
    } else if (shape->type == KW_SHAPE_COMPOUND) {
        add_compound(out, shape->as.compound);
    } else if (shape->type == KW_SHAPE_PATH) {
        kw_buffer_f32(out, shape->as.path.radius);
        add_block(out, shape->as.path.points, (size_t)shape->as.path.count * sizeof(kw_vec2));
    }
}

// With several masks, the animation decides which of them hits.
static void add_frames(kw_buffer *out, const kwi_kind *kind) {
    const kw_animation *animation = &kind->desc.animation;
    const int32_t numbers[] = {kind->masks.frames, animation->first, animation->count,
                               animation->hold, (int32_t)animation->repeat};
    kw_buffer_append(out, numbers, sizeof numbers);
    for (int32_t frame = 1; frame < kind->masks.frames; frame++) {
        add_mask(out, kwi_kind_mask(kind, frame));
    }
}

// Adds a member that came after release 1, unless it is all zeros, so that a game which does not
// use it keeps its fingerprints. The label is stored with it, and must never change.
static void add_if_used(kw_buffer *out, const char *label, const void *value, size_t size) {
    const uint8_t *bytes = value;
    for (size_t i = 0; i < size; i++) {
        if (bytes[i] != 0) {
            add_block(out, label, strlen(label));
            add_block(out, bytes, size);
            return;
        }
    }
}

// Each member of kw_kind_desc that came after release 1 and can change play has one line here,
// which brings it into the fingerprint and the digest:
//     add_if_used(out, "max_slope", &desc->max_slope, sizeof desc->max_slope);
static void add_later_members(kw_buffer *out, const kw_kind_desc *desc) {
    add_if_used(out, "has_values", &desc->has_values, sizeof desc->has_values);
    add_if_used(out, "max_slope", &desc->max_slope, sizeof desc->max_slope);
    add_if_used(out, "step_up", &desc->step_up, sizeof desc->step_up);
    add_if_used(out, "snap_down", &desc->snap_down, sizeof desc->snap_down);
    add_if_used(out, "one_way", &desc->one_way, sizeof desc->one_way);
    add_if_used(out, "appear", &desc->appear, sizeof desc->appear);
    add_if_used(out, "pushed_by", &desc->pushed_by, sizeof desc->pushed_by);
}

static void add_behaviour(kw_buffer *out, const kwi_kind *kind, const kw_kind_desc *desc) {
    const int32_t numbers[] = {desc->hp, desc->clock, desc->lifetime, (int32_t)desc->motion};
    const uint32_t groups[] = {desc->group, desc->hits, desc->senses, desc->solids};
    const uint8_t switches[] = {desc->shape_turns, desc->update != NULL, desc->hit != NULL,
                                desc->late != NULL, desc->die != NULL};
    kw_buffer_append(out, numbers, sizeof numbers);
    kw_buffer_append(out, groups, sizeof groups);
    kw_buffer_append(out, switches, sizeof switches);
    kw_buffer_f32(out, desc->parallax);
    kw_buffer_f32(out, desc->cull_margin);
    add_shape(out, &desc->shape);
    add_shape(out, &desc->sensor);
    if (kind->masks.frames > 1) {
        add_frames(out, kind);
    }
    if (desc->clips && (!desc->swarm || kind->masks.frames > 1)) {
        kwi_kind_append_clips(out, kind);
    }
    add_later_members(out, desc);
}

// Of decoration, only what shapes a snapshot counts.
static void add_kind(kw_buffer *out, const kw_world *world, int32_t number) {
    const kwi_kind *kind = &world->kinds[number];
    const int32_t volley_capacity = kwi_kind_volley_capacity(world, kind);
    const kw_kind_desc *desc = &kind->desc;
    const int32_t numbers[] = {
        number,         desc->swarm,     desc->looks,    desc->terrain,
        desc->capacity, volley_capacity, desc->priority, (int32_t)desc->state_size,
        desc->trail};
    kw_buffer_append(out, numbers, sizeof numbers);
    add_block(out, desc->name, strlen(desc->name));
    if (!desc->looks) {
        add_behaviour(out, kind, desc);
    } else {
        const bool has_playhead = kwi_kind_has_playhead(kind);
        add_if_used(out, "has_values", &desc->has_values, sizeof desc->has_values);
        add_if_used(out, "playhead", &has_playhead, sizeof has_playhead);
    }
}

// Callbacks are code, which no hash sees, and a `die` that only scatters sparks changes no play.
// Having a `hit` does count, because it makes the world keep contacts.
static void add_play_of_kind(kw_buffer *out, const kwi_kind *kind) {
    kw_kind_desc desc = kind->desc;
    desc.update = NULL;
    desc.late = NULL;
    desc.die = NULL;
    if (desc.cull_margin < 0) {
        desc.parallax = 0; // it matters to play only through culling
    }
    const int32_t numbers[] = {desc.swarm, desc.terrain, desc.priority, (int32_t)desc.state_size,
                               desc.trail};
    kw_buffer_append(out, numbers, sizeof numbers);
    add_behaviour(out, kind, &desc);
}

static bool compute_digests(kw_world *world) {
    kw_buffer out = {.allocator = world->desc.allocator};
    bool ok = true;
    for (int32_t i = 0; ok && i < world->kind_count; i++) {
        kwi_kind *kind = &world->kinds[i];
        if (kind->defined && !kind->desc.looks) {
            kw_buffer_clear(&out);
            add_play_of_kind(&out, kind);
            ok = !out.failed;
            kind->digests[world->rules - KWI_RULES_1] = ok ? world->hash(out.data, out.size, 0) : 0;
        }
    }
    kw_buffer_free(&out);
    return ok;
}

static bool compute_fingerprint(kw_world *world) {
    const kw_world_desc *desc = &world->desc;
    kw_buffer out = {.allocator = desc->allocator};
    const int32_t numbers[] = {desc->width,          desc->height,         desc->players,
                               desc->task_capacity,  desc->looks_capacity, desc->field_capacity,
                               desc->touch_capacity, world->kind_count};
    add_block(&out, desc->name, strlen(desc->name));
    kw_buffer_append(&out, numbers, sizeof numbers);
    kw_buffer_u64(&out, desc->globals_size);
    kw_buffer_u64(&out, desc->start_size);
    for (int32_t i = 0; i < world->kind_count; i++) {
        if (world->kinds[i].defined) {
            add_kind(&out, world, i);
        }
    }
    for (int32_t i = 0; i < KW_MAX_TABLES; i++) {
        if (world->tables[i].bytes) {
            kw_buffer_i32(&out, i);
            add_block(&out, world->tables[i].bytes, world->tables[i].size);
        }
    }
    if (world->levels) {
        kw_buffer_u64(&out, world->levels_digest);
    }
    if (world->bulletml) {
        kw_buffer_u64(&out, world->bulletml_hash);
        kw_buffer_i32(&out, desc->bulletml_capacity);
    }
    add_if_used(&out, "scripts", &world->scripts_hash, sizeof world->scripts_hash);
    for (int32_t i = 0; i < KW_MAX_TIMELINES; i++) {
        const uint64_t entry[] = {(uint64_t)i, kwi_timeline_digest(world, i)};
        if (entry[1] != 0) {
            add_if_used(&out, "timeline", entry, sizeof entry);
        }
    }
    const bool ok = !out.failed;
    if (ok) {
        world->fingerprints[world->rules - KWI_RULES_1] = world->hash(out.data, out.size, 0);
    }
    kw_buffer_free(&out);
    return ok;
}

bool kwi_fingerprint_compute(kw_world *world) {
    const int32_t current = world->rules;
    bool ok = true;
    for (int32_t rules = KWI_RULES_1; ok && rules <= KWI_NEWEST_RULES; rules++) {
        kwi_world_follow_rules(world, rules);
        ok = compute_fingerprint(world) &&
             (!kwi_replays_depend_on_play_alone(world) || compute_digests(world));
    }
    kwi_world_follow_rules(world, current);
    return ok;
}

uint64_t kw_world_fingerprint(const kw_world *world) {
    KW_ASSERT(world->started, "kw_world_fingerprint: the world has not started");
    return kwi_fingerprint(world);
}

bool kwi_world_check_version(const kw_world *world, uint32_t version, kw_error *error) {
    if (version != world->desc.version) {
        return kw_error_set(error, KW_ERROR_MISMATCH,
                            "it is from version %u of a game, and this is version %u",
                            (unsigned)version, (unsigned)world->desc.version);
    }
    return true;
}

bool kwi_world_check_fingerprint(const kw_world *world, uint64_t fingerprint, kw_error *error) {
    if (fingerprint != kwi_fingerprint(world)) {
        return kw_error_set(error, KW_ERROR_MISMATCH,
                            "it is from another game, or this one's kinds or tables have changed, "
                            "or its timelines or scripts "
                            "(fingerprint %016llx, not %016llx)",
                            (unsigned long long)fingerprint,
                            (unsigned long long)kwi_fingerprint(world));
    }
    return true;
}
