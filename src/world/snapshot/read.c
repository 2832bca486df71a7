// Reading a snapshot, section by section.
#include "world/snapshot/core_members.h"
#include "world/snapshot/parser.h"

static bool read_terrain(kwi_snapshot_parser *in, kwi_terrain *terrain) {
    const uint8_t *bytes = kwi_reader_take(&in->reader, terrain->size);
    // An unchanged grid keeps its revision, so that rollback does not redraw it on every frame.
    if (bytes && in->apply && memcmp(bytes, kwi_terrain_bytes(terrain), terrain->size) != 0) {
        kwi_terrain_load(terrain, bytes);
    }
    return bytes != NULL;
}

static bool read_kinds(kwi_snapshot_parser *in) {
    for (int32_t i = 0; i < in->world->kind_count; i++) {
        kwi_kind *kind = &in->world->kinds[i];
        if (kind->desc.looks && in->use == KWI_SNAPSHOT_OF_PLAY) {
            continue;
        }
        if ((kind->swarm && !kwi_parse_swarm(in, kind)) ||
            (kind->desc.terrain && !read_terrain(in, &kind->terrain))) {
            return kw_error_prefix(in->reader.error, "kind '%s'", kind->desc.name);
        }
    }
    return true;
}

static bool read_core(kwi_snapshot_parser *in, uint32_t last_field_serial) {
    kwi_core core = {.frame = 0};
    if (!kwi_parse_members(in, KWI_MEMBERS(kwi_core_members), &core)) {
        return false;
    }
    if (kwi_parser_lacks_room(in, core.frame, INT32_MAX) ||
        kwi_parser_lacks_room(in, core.field_serial, INT32_MAX) ||
        core.field_serial < last_field_serial || core.music[KW_CUE_NAME_SIZE - 1] != '\0') {
        return kwi_parser_refuse(in, "its frame, count of fields or music is out of range");
    }
    for (int32_t i = 0; i < KW_MAX_CLOCKS; i++) {
        if (core.clocks[i].pause < KW_FOREVER) {
            return kwi_parser_refuse(in, "a clock's pause is out of range");
        }
    }
    if (in->apply) {
        in->world->core = core;
    }
    return true;
}

static bool read_origin(kwi_snapshot_parser *in) {
    uint32_t version = 0;
    uint64_t fingerprint = 0;
    return kwi_reader_copy(&in->reader, &version, sizeof version) &&
           kwi_reader_copy(&in->reader, &fingerprint, sizeof fingerprint) &&
           kwi_world_check_version(in->world, version, in->reader.error) &&
           (in->use != KWI_SNAPSHOT_PUBLIC ||
            kwi_world_check_fingerprint(in->world, fingerprint, in->reader.error));
}

static bool read_sections(kwi_snapshot_parser *in) {
    kw_world *world = in->world;
    uint32_t last_field_serial = 0;
    const bool ok =
        read_origin(in) && kwi_parse_level(in) && kwi_parse_tasks(in) && kwi_parse_scripts(in) &&
        read_kinds(in) && kwi_parse_fields(in, &last_field_serial) && kwi_parse_bulletml(in) &&
        kwi_parse_block(in, world->globals, world->desc.globals_size) &&
        kwi_parse_block(in, world->start_data, world->desc.start_size) &&
        kwi_parse_contact_cache(in) && read_core(in, last_field_serial) && kwi_parse_zoom(in) &&
        kwi_parse_block(in, world->missed, kwi_missed_buttons_size(world)) &&
        kwi_parse_block(in, &world->looks_random, sizeof world->looks_random);
    return ok &&
           (in->reader.left == 0 || kwi_parser_refuse(in, "it holds more than its counts say"));
}

bool kwi_snapshot_parse(kw_world *world, const uint8_t *snapshot, size_t size, kwi_snapshot_use use,
                        bool apply, kw_error *error) {
    kwi_snapshot_parser in = {
        .reader = {snapshot + KWI_SNAPSHOT_HEADER_SIZE, size - KWI_SNAPSHOT_HEADER_SIZE, error},
        .world = world,
        .apply = apply,
        .use = use,
        .foreign = use != KWI_SNAPSHOT_OWN};
    int32_t rules = KWI_RULES_1;
    if (kwi_load_u32(snapshot + KWI_SNAPSHOT_VERSION_AT) != KWI_FORMAT_1 &&
        !kwi_reader_rules(&in.reader, &rules)) {
        return false;
    }
    // The rules decide the layout and the fingerprint, so even a check follows them while it reads.
    const int32_t previous_rules = world->rules;
    kwi_world_follow_rules(world, rules);
    const bool ok = read_sections(&in);
    if (!in.apply) {
        kwi_world_follow_rules(world, previous_rules);
    }
    return ok;
}
