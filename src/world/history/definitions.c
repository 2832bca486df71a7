#include "world/history/definitions.h"

#include "world/bulletml/bulletml.h"
#include "world/kind/timeline.h"

// Each definition has a key. Keys are stored, so a new sort of definition takes new ones at the
// end.
enum {
    KEY_NAME,
    KEY_VIEW,
    KEY_PLAYERS,
    KEY_GLOBALS,
    KEY_START_DATA,
    KEY_LEVELS,
    FIRST_KIND_KEY = 64,
    FIRST_TABLE_KEY = FIRST_KIND_KEY + KW_MAX_KINDS,
    FIRST_PATTERN_KEY = FIRST_TABLE_KEY + KW_MAX_TABLES,
    FIRST_TIMELINE_KEY = FIRST_PATTERN_KEY + KW_MAX_BULLETML_PATTERNS,
    KEY_COUNT = FIRST_TIMELINE_KEY + KW_MAX_TIMELINES,
};

_Static_assert(KW_MAX_KINDS == 1024 && KW_MAX_TABLES == 64, "stored keys rest on these limits");

// An entry is a key and a digest. The list ends with the key END_OF_LIST.
enum { KEY_SIZE = sizeof(uint16_t), ENTRY_SIZE = KEY_SIZE + sizeof(uint64_t) };
enum { END_OF_LIST = UINT16_MAX };

static uint64_t digest_of_setting(const kw_world *world, int32_t key) {
    const kw_world_desc *desc = &world->desc;
    switch (key) {
    case KEY_NAME:
        return world->hash(desc->name, strlen(desc->name), 0);
    case KEY_VIEW:
        return (uint64_t)desc->height << 32 | (uint32_t)desc->width;
    case KEY_PLAYERS:
        return (uint64_t)desc->players;
    case KEY_GLOBALS:
        return desc->globals_size;
    case KEY_START_DATA:
        return desc->start_size;
    case KEY_LEVELS:
        return world->levels_digest;
    default:
        return 0;
    }
}

// 0 for what the world does not define, and for decoration.
static uint64_t digest_of(const kw_world *world, int32_t key) {
    if (key >= FIRST_TIMELINE_KEY) {
        return kwi_timeline_digest(world, key - FIRST_TIMELINE_KEY);
    }
    if (key >= FIRST_PATTERN_KEY) {
        return world->bulletml ? world->bulletml->patterns[key - FIRST_PATTERN_KEY].hash : 0;
    }
    if (key >= FIRST_TABLE_KEY) {
        const kwi_table *table = &world->tables[key - FIRST_TABLE_KEY];
        return table->bytes ? world->hash(table->bytes, table->size, 0) : 0;
    }
    if (key >= FIRST_KIND_KEY) {
        const int32_t kind = key - FIRST_KIND_KEY;
        return kind < world->kind_count ? world->kinds[kind].digests[world->rules - KWI_RULES_1]
                                        : 0;
    }
    return digest_of_setting(world, key);
}

void kwi_definitions_append(const kw_world *world, kw_buffer *list) {
    for (int32_t key = 0; key < KEY_COUNT; key++) {
        const uint64_t digest = digest_of(world, key);
        if (digest != 0) {
            kw_buffer_u16(list, (uint16_t)key);
            kw_buffer_u64(list, digest);
        }
    }
    kw_buffer_u16(list, END_OF_LIST);
}

bool kwi_definitions_read(kwi_reader *in, kw_buffer *list) {
    const uint8_t *start = in->next;
    int32_t previous = -1;
    for (;;) {
        uint16_t key = 0;
        if (!kwi_reader_copy(in, &key, sizeof key)) {
            return false;
        }
        if (key == END_OF_LIST) {
            kw_buffer_append(list, start, (size_t)(in->next - start));
            return !list->failed || kw_error_set(in->error, KW_ERROR_MEMORY, "out of memory");
        }
        if (key <= previous || key >= KEY_COUNT) {
            return kwi_reader_refuse(in, "its definitions are out of range, or out of order");
        }
        if (!kwi_reader_take(in, sizeof(uint64_t))) {
            return false;
        }
        previous = key;
    }
}

static const char *setting_change(int32_t key) {
    static const char *const changes[] = {
        [KEY_NAME] = "it is from another game, whose `name` differs",
        [KEY_VIEW] = "the view's `width` or `height` has changed since it was recorded",
        [KEY_PLAYERS] = "the count of `players` has changed since it was recorded",
        [KEY_GLOBALS] = "`globals_size` has changed since it was recorded",
        [KEY_START_DATA] = "`start_size` has changed since it was recorded",
        [KEY_LEVELS] =
            "the levels' collision, objects or properties have changed since it was recorded",
    };
    return (size_t)key < KW_COUNT(changes) ? changes[key] : "it needs a setting that is unknown";
}

static bool refuse_change(const kw_world *world, int32_t key, uint64_t recorded, kw_error *error) {
    if (key < FIRST_KIND_KEY) {
        return kw_error_set(error, KW_ERROR_MISMATCH, "%s", setting_change(key));
    }
    const char *change = "has changed";
    if (recorded == 0) {
        change = "has been added to play";
    } else if (digest_of(world, key) == 0) {
        change = "has been removed from play";
    }
    if (key >= FIRST_TIMELINE_KEY) {
        return kw_error_set(error, KW_ERROR_MISMATCH, "timeline %d %s since it was recorded",
                            (int)(key - FIRST_TIMELINE_KEY), change);
    }
    if (key >= FIRST_PATTERN_KEY) {
        return kw_error_set(error, KW_ERROR_MISMATCH,
                            "BulletML pattern %d %s since it was recorded",
                            (int)(key - FIRST_PATTERN_KEY), change);
    }
    if (key >= FIRST_TABLE_KEY) {
        return kw_error_set(error, KW_ERROR_MISMATCH, "table %d %s since it was recorded",
                            (int)(key - FIRST_TABLE_KEY), change);
    }
    const int32_t number = key - FIRST_KIND_KEY;
    const kw_kind_desc *kind = kw_kind_get(world, number);
    if (!kind) {
        return kw_error_set(error, KW_ERROR_MISMATCH, "kind %d %s since it was recorded",
                            (int)number, change);
    }
    return kw_error_set(error, KW_ERROR_MISMATCH, "kind '%s' (number %d) %s since it was recorded",
                        kind->name, (int)number, change);
}

bool kwi_definitions_check(const kw_world *world, const kw_buffer *list, kw_error *error) {
    const uint8_t *entry = list->data;
    for (int32_t key = 0; key < KEY_COUNT; key++) {
        uint64_t recorded = 0;
        if (kwi_load_u16(entry) == key) {
            recorded = kwi_load_u64(entry + KEY_SIZE);
            entry += ENTRY_SIZE;
        }
        if (recorded != digest_of(world, key)) {
            return refuse_change(world, key, recorded, error);
        }
    }
    return true;
}

uint64_t kwi_decoration_layout(const kw_world *world) {
    // The slots of decoration come after those of play.
    uint64_t hash = (uint64_t)world->desc.task_capacity;
    for (int32_t i = 0; i < world->kind_count; i++) {
        const kw_kind_desc *desc = &world->kinds[i].desc;
        if (desc->looks) {
            const int32_t numbers[] = {i, desc->swarm, desc->priority, (int32_t)desc->state_size,
                                       desc->trail};
            hash = world->hash(numbers, sizeof numbers, hash) +
                   kwi_kind_has_playhead(&world->kinds[i]);
        }
    }
    return hash;
}
