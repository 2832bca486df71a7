// The contact cache in a snapshot.
#include "world/snapshot/parser.h"
#include "world/snapshot/serializer.h"

void kwi_serialize_contact_cache(kwi_serializer *to) {
    const kwi_contact_cache *touches = to->world->contact_cache;
    kwi_serialize_bytes(to, "the count of contacts", &touches->count, sizeof touches->count);
    kwi_serialize_bytes(to, "the contacts", touches->current,
                        touches->count * sizeof(kwi_cached_contact));
}

bool kwi_parse_contact_cache(kwi_snapshot_parser *in) {
    kwi_contact_cache *touches = in->world->contact_cache;
    uint32_t count = 0;
    if (!kwi_reader_copy(&in->reader, &count, sizeof count)) {
        return false;
    }
    if (count > (uint32_t)in->world->desc.touch_capacity) {
        return kwi_parser_refuse(in, "it holds too many contacts");
    }
    if (in->apply) {
        touches->count = count;
    }
    return kwi_parse_block(in, touches->current, count * sizeof(kwi_cached_contact));
}
