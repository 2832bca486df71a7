// Checking and loading a snapshot's swarms.
#include "world/snapshot/parser.h"
#include "world/snapshot/swarm_members.h"

// No run gets halfway through its serials, so one that starts below that cannot overflow them.
#define MOST_BULLET_SERIAL ((UINT64_C(1) << (KWI_BULLET_SERIAL_BITS - 1)) - 1)

typedef struct swarm_progress {
    const kwi_kind *kind;
    uint32_t volleys;
    uint32_t rows;
    uint64_t next_serial;
    const uint8_t *tags; // once they are known; the volleys are then read a second time
} swarm_progress;

static bool tags_ascend(const uint8_t *tags, uint32_t count, uint32_t emitted) {
    uint32_t disorder = 0;
    for (uint32_t i = 1; i < count; i++) {
        const uint8_t *tag = tags + i * sizeof(uint32_t);
        disorder |= (kwi_load_u32(tag) & KWI_TAG_INDEX) <=
                    (kwi_load_u32(tag - sizeof(uint32_t)) & KWI_TAG_INDEX);
    }
    const uint32_t last = kwi_load_u32(tags + (count - 1) * sizeof(uint32_t)) & KWI_TAG_INDEX;
    return disorder == 0 && last < emitted;
}

static bool read_volley(kwi_snapshot_parser *in, void *context) {
    swarm_progress *progress = context;
    const kw_kind_desc *desc = &progress->kind->desc;
    kwi_swarm *swarm = progress->kind->swarm;
    kwi_volley read = {.volley.kind = swarm->kind};
    uint32_t alive = 0;
    if (!kwi_parse_members(in, KWI_MEMBERS(kwi_volley_members), &read) ||
        !kwi_reader_copy(&in->reader, &alive, sizeof alive)) {
        return false;
    }
    const uint64_t serial = kwi_bullet_serial(read.volley.id.first);
    if (!kw_id_equals(read.volley.id.first, kwi_bullet_id(swarm->kind, serial)) ||
        serial < progress->next_serial) {
        return kwi_parser_refuse(in, "a volley's id is of another kind, or out of order");
    }
    if (alive == 0 || alive > read.emitted || read.emitted > (uint32_t)desc->capacity ||
        alive > (uint32_t)desc->capacity - progress->rows ||
        progress->volleys == (uint32_t)kwi_kind_volley_capacity(in->world, progress->kind)) {
        return kwi_parser_refuse(in, "a count of bullets or volleys is out of range");
    }
    if (progress->tags &&
        !tags_ascend(progress->tags + progress->rows * sizeof(uint32_t), alive, read.emitted)) {
        return kwi_parser_refuse(in, "the bullets of a volley are out of order");
    }
    read.begin = progress->rows;
    read.end = progress->rows + alive;
    if (in->apply) {
        swarm->volleys[progress->volleys] = read;
    }
    progress->volleys++;
    progress->rows += alive;
    progress->next_serial = serial + read.emitted;
    return true;
}

bool kwi_parse_swarm(kwi_snapshot_parser *in, const kwi_kind *kind) {
    kwi_swarm *swarm = kind->swarm;
    kwi_snapshot_parser again = *in;
    swarm_progress progress = {.kind = kind};
    uint64_t serial = 0;
    if (!kwi_parse_list(in, read_volley, &progress) ||
        !kwi_reader_copy(&in->reader, &serial, sizeof serial)) {
        return false;
    }
    if (serial < progress.next_serial || kwi_parser_lacks_room(in, serial, MOST_BULLET_SERIAL)) {
        return kwi_parser_refuse(in, "the count of emitted bullets is out of range");
    }
    const size_t column_size = progress.rows * sizeof(uint32_t);
    for (int32_t column = 0; column < KWI_COLUMN_COUNT; column++) {
        if (!kwi_parse_block(in, kwi_swarm_column(swarm, column), column_size)) {
            return false;
        }
    }
    if (!in->apply) {
        swarm_progress with_tags = {.kind = kind, .tags = in->reader.next - column_size};
        return kwi_parse_list(&again, read_volley, &with_tags);
    }
    kwi_swarm_adopt(swarm, progress.rows, progress.volleys, serial);
    return true;
}
