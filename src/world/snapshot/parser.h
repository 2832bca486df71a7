// What the readers of a snapshot's sections share. A snapshot from outside is read twice: first to
// check every count, index and id, and then to load it.
#ifndef KOWAZA_WORLD_SNAPSHOT_PARSER_H
#define KOWAZA_WORLD_SNAPSHOT_PARSER_H

#include "world/level/level.h"
#include "world/snapshot/members.h"
#include "world/snapshot/reader.h"
#include "world/snapshot/snapshot.h"

typedef struct kwi_snapshot_parser {
    kwi_reader reader;
    kw_world *world;
    bool apply; // false while checking, true while loading
    kwi_snapshot_use use;
    bool foreign; // the bytes came from outside the library
    kwi_level_state map_level;
    uint32_t task_count;
    uint16_t level;                          // of the last task
    uint64_t level_serials[KWI_RANGE_COUNT]; // the last serials on that level
    uint64_t highest_serials[KWI_RANGE_COUNT];
} kwi_snapshot_parser;

static inline bool kwi_parser_refuse(const kwi_snapshot_parser *in, const char *cause) {
    return kwi_reader_refuse(&in->reader, cause);
}

// A counter must arrive with room to grow. It may then pass that mark, so the world's own
// snapshots, which are loaded unchecked, are not held to it.
static inline bool kwi_parser_lacks_room(const kwi_snapshot_parser *in, uint64_t counter,
                                         uint64_t most) {
    return !in->apply && counter > most;
}

// Copies the next bytes to `target` when loading.
static inline bool kwi_parse_block(kwi_snapshot_parser *in, void *target, size_t size) {
    const uint8_t *bytes = kwi_reader_take(&in->reader, size);
    if (bytes && in->apply) {
        memcpy(target, bytes, size);
    }
    return bytes != NULL;
}

KWI_INLINE bool kwi_parse_members(kwi_snapshot_parser *in, const kwi_stored_member *members,
                                  size_t count, void *owner) {
    KWI_UNROLL
    for (size_t index = 0; index < count; index++) {
        const kwi_stored_member *member = &members[index];
        const uint8_t *bytes = kwi_reader_take(&in->reader, member->size);
        if (!bytes) {
            return false;
        }
        for (size_t i = 0; member->type == KWI_MEMBER_BITS && i < member->size; i++) {
            if (bytes[i] & ~(i == 0 ? member->mask : 0)) {
                return kw_error_set(in->reader.error, KW_ERROR_DAMAGED, "'%s' is out of range",
                                    member->name);
            }
        }
        memcpy((uint8_t *)owner + member->offset, bytes, member->size);
    }
    return true;
}

// Calls `read_entry` for each entry of a list.
static inline bool kwi_parse_list(kwi_snapshot_parser *in,
                                  bool (*read_entry)(kwi_snapshot_parser *in, void *context),
                                  void *context) {
    for (;;) {
        uint8_t mark = KWI_LIST_END;
        if (!kwi_reader_copy(&in->reader, &mark, sizeof mark)) {
            return false;
        }
        if (mark != KWI_LIST_ENTRY) {
            return mark == KWI_LIST_END || kwi_parser_refuse(in, "a list has a bad mark");
        }
        if (!read_entry(in, context)) {
            return false;
        }
    }
}

// The sections, in the order in which they are stored

bool kwi_parse_level(kwi_snapshot_parser *in);
bool kwi_parse_tasks(kwi_snapshot_parser *in);
bool kwi_parse_scripts(kwi_snapshot_parser *in);
bool kwi_parse_swarm(kwi_snapshot_parser *in, const kwi_kind *kind);
bool kwi_parse_fields(kwi_snapshot_parser *in, uint32_t *last_serial);
bool kwi_parse_bulletml(kwi_snapshot_parser *in);
bool kwi_parse_contact_cache(kwi_snapshot_parser *in);
bool kwi_parse_zoom(kwi_snapshot_parser *in);

// Whether the snapshot holds this task. Call it after kwi_parse_tasks.
bool kwi_parser_has_task(const kwi_snapshot_parser *in, kw_id id);

#endif
