// Fields in a snapshot.
#include "world/snapshot/parser.h"
#include "world/snapshot/serializer.h"

static const kwi_stored_member kwi_field_members[] = {
    KWI_BYTES_MEMBER(kwi_field, "id", serial),
    KWI_FLOATS_MEMBER(kwi_field, "pos", field.pos),
    KWI_BYTES_MEMBER(kwi_field, "follow", field.follow),
    KWI_BYTES_MEMBER(kwi_field, "groups", field.groups),
    KWI_FLOATS_MEMBER(kwi_field, "strength", field.strength),
    KWI_FLOATS_MEMBER(kwi_field, "weights", field.weights),
    KWI_BITS_MEMBER(kwi_field, "falloff", field.falloff, KW_FALLOFF_LINEAR),
    KWI_FLOATS_MEMBER(kwi_field, "max_pull", field.max_pull),
    KWI_FLOATS_MEMBER(kwi_field, "range", field.range),
    KWI_FLOATS_MEMBER(kwi_field, "area", field.area),
    KWI_BITS_MEMBER(kwi_field, "accelerates", field.accelerates, 1),
};

void kwi_serialize_fields(kwi_serializer *to) {
    for (int32_t i = 0; i < to->world->field_count; i++) {
        const kwi_field *field = &to->world->fields[i];
        to->place = (kwi_state_place){.owner = "field", .serial = field->serial};
        kwi_serialize_mark(to, KWI_LIST_ENTRY);
        kwi_serialize_members(to, KWI_MEMBERS(kwi_field_members), field);
    }
    to->place = (kwi_state_place){.owner = "the fields"};
    kwi_serialize_mark(to, KWI_LIST_END);
}

typedef struct field_progress {
    int32_t count;
    uint32_t last_serial;
} field_progress;

static bool read_field(kwi_snapshot_parser *in, void *context) {
    field_progress *progress = context;
    kwi_field read = {.ended = false};
    if (!kwi_parse_members(in, KWI_MEMBERS(kwi_field_members), &read)) {
        return false;
    }
    if (progress->count == in->world->desc.field_capacity || read.serial <= progress->last_serial) {
        return kwi_parser_refuse(in, "the fields are too many, or out of order");
    }
    if (!kw_id_is_null(read.field.follow) && !kwi_parser_has_task(in, read.field.follow)) {
        return kwi_parser_refuse(in, "a field follows a task that does not exist");
    }
    if (in->apply) {
        in->world->fields[in->world->field_count++] = read;
    }
    progress->count++;
    progress->last_serial = read.serial;
    return true;
}

bool kwi_parse_fields(kwi_snapshot_parser *in, uint32_t *last_serial) {
    field_progress progress = {0};
    const bool ok = kwi_parse_list(in, read_field, &progress);
    *last_serial = progress.last_serial;
    return ok;
}
