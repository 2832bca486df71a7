// Serializing a swarm.
#include "world/snapshot/effects.h"
#include "world/snapshot/serializer.h"
#include "world/snapshot/swarm_members.h"

enum { PIECE_WORDS = KWI_HASH_BLOCK / sizeof(uint32_t) / KWI_WORD_BITS };

static void compare_column(kwi_serializer *to, const kwi_swarm *swarm, int32_t column) {
    static const char *const names[KWI_MOST_COLUMNS] = {"x",  "y",         "vx",
                                                        "vy", "its flags", "its value"};
    const uint32_t *values = kwi_swarm_column(swarm, column);
    to->place.owner = "bullet";
    for (uint32_t i = 0; i < swarm->volley_count; i++) {
        const kwi_volley *volley = &swarm->volleys[i];
        for (uint32_t row = volley->begin; row < kwi_volley_end(volley); row++) {
            if (kwi_bitset_has(swarm->alive, row)) {
                to->place.serial = kwi_bullet_serial(kwi_swarm_id(swarm, volley, row)) + 1;
                kwi_serialize_bytes(to, names[column], values + row, sizeof *values);
            }
        }
    }
}

// The values of a swarm's living bullets.
static void put_column(kwi_serializer *to, const kwi_swarm *swarm, int32_t column) {
    if (to->mode == KWI_SERIALIZE_COUNT) {
        to->size += swarm->alive_count * sizeof(uint32_t);
        return;
    }
    if (to->mode == KWI_SERIALIZE_COMPARE) {
        compare_column(to, swarm, column);
        return;
    }
    const kwi_swarm_kernels *kernels = to->world->kernels;
    const uint32_t *values = kwi_swarm_column(swarm, column);
    const bool has_integers = values == swarm->columns.tags || values == swarm->values;
    const kwi_content kind = has_integers ? KWI_OPAQUE_BYTES : KWI_ALL_FLOATS;
    const uint32_t words = kwi_bitset_words(swarm->rows);
    for (uint32_t word = 0; word < words && !to->failed; word += PIECE_WORDS) {
        // Near the end of the caller's buffer, a pack could write past it.
        const bool direct = to->capacity - to->size >= KWI_HASH_BLOCK + KWI_PACK_OVERRUN;
        uint8_t *target = direct ? to->out + to->size : to->world->snapshot_scratch;
        const uint32_t count = kernels->pack(
            target, values + (size_t)word * KWI_WORD_BITS, swarm->alive + word,
            words - word < PIECE_WORDS ? words - word : PIECE_WORDS, &kernels->pack_table);
        if (direct) {
            kwi_serializer_advance(to, count * sizeof *values, kind);
        } else {
            kwi_serialize_content(to, "a column", target, count * sizeof *values, kind);
        }
    }
}

static kwi_stored_volley stored_volley(const kwi_swarm *swarm, uint32_t index, uint32_t alive) {
    const kwi_volley *volley = &swarm->volleys[index];
    return (kwi_stored_volley){kwi_bullet_id(swarm->kind, volley->serial), volley->emitted,
                               (int32_t)(swarm->ticks - volley->birth), alive};
}

static const kw_volley *style_of(const kwi_swarm *swarm, uint32_t index) {
    return &swarm->styles.all[swarm->volleys[index].style].shared;
}

static void name_volley(kwi_serializer *to, const kwi_swarm *swarm, uint32_t index) {
    to->place.owner = "the volley from bullet";
    to->place.serial = swarm->volleys[index].serial + 1;
}

static void put_volleys_with_styles(kwi_serializer *to, const kwi_swarm *swarm,
                                    const uint32_t *ranks) {
    for (uint32_t i = 0; i < swarm->volley_count; i++) {
        const kwi_stored_volley stored = stored_volley(swarm, i, ranks[i + 1] - ranks[i]);
        if (stored.alive > 0) {
            name_volley(to, swarm, i);
            kwi_serialize_mark(to, KWI_LIST_ENTRY);
            kwi_serialize_members(to, KWI_MEMBERS(kwi_volley_members), &stored);
            kwi_serialize_members(to, KWI_MEMBERS(kwi_style_members), style_of(swarm, i));
            kwi_serialize_bytes(to, "how many are alive", &stored.alive, sizeof stored.alive);
        }
    }
    to->place = (kwi_state_place){.owner = "the volleys", .kind = to->place.kind};
    kwi_serialize_mark(to, KWI_LIST_END);
}

// Volleys on their way to the serializer, which takes many at once much faster than one by one.
typedef struct volley_batch {
    kwi_stored_volley volleys[KWI_WORD_BITS];
    uint32_t count;
} volley_batch;

static void flush(kwi_serializer *to, volley_batch *batch) {
    kwi_serialize_bytes(to, "its id, count, age and living bullets", batch->volleys,
                        batch->count * sizeof *batch->volleys);
    batch->count = 0;
}

// Whether two styles are stored as one depends on their values alone, so that the bytes do not
// depend on which volleys happen to share a style in memory.
static bool differ(const kwi_serializer *to, const kw_volley *style, const kw_volley *before) {
    if (style == before || !before) {
        return style != before;
    }
    kw_volley compared = *style;
    if (to->without_appearance) {
        compared.tint = before->tint;
        compared.scale = before->scale;
        compared.spin = before->spin;
        compared.effects = before->effects;
    }
    return !kwi_volleys_are_alike(&compared, before);
}

static void put_volleys_sharing_styles(kwi_serializer *to, const kwi_swarm *swarm,
                                       const uint32_t *ranks) {
    volley_batch batch;
    batch.count = 0;
    const uint32_t batch_size = to->mode == KWI_SERIALIZE_COMPARE ? 1 : KW_COUNT(batch.volleys);
    const kw_volley *last_style = NULL;
    for (uint32_t i = 0; i < swarm->volley_count; i++) {
        const uint32_t alive = ranks[i + 1] - ranks[i];
        const kw_volley *style = style_of(swarm, i);
        const bool has_own_style = differ(to, style, last_style) && alive > 0;
        batch.volleys[batch.count] =
            stored_volley(swarm, i, alive | (has_own_style ? KWI_STYLE_FOLLOWS : 0));
        batch.count += alive > 0;
        if (has_own_style || batch.count == batch_size) {
            name_volley(to, swarm, i);
            flush(to, &batch);
        }
        if (has_own_style) {
            kwi_serialize_members(to, KWI_MEMBERS(kwi_style_members), style);
            kwi_serialize_members(to, KWI_MEMBERS(kwi_later_style_members), style);
            kwi_serialize_effects(to, (kwi_task_effects){.lasting = style->effects});
            last_style = style;
        }
    }
    to->place = (kwi_state_place){.owner = "the volleys", .kind = to->place.kind};
    batch.volleys[batch.count++] = (kwi_stored_volley){.alive = 0}; // ends the list
    flush(to, &batch);
    kwi_serialize_members(to, KWI_MEMBERS(kwi_swarm_members), swarm);
}

static bool has_a_timeline(const kwi_swarm *swarm, const uint32_t *ranks) {
    for (uint32_t i = 0; swarm->progress.in_use && i < swarm->volley_count; i++) {
        if (ranks[i] < ranks[i + 1] && swarm->progress.starts[i].track != 0) {
            return true;
        }
    }
    return false;
}

// The next moment of each volley, if any of them is on a timeline.
static void put_moments(kwi_serializer *to, const kwi_swarm *swarm, const uint32_t *ranks) {
    const uint8_t has_moments = has_a_timeline(swarm, ranks);
    kwi_serialize_bytes(to, "whether any is on a timeline", &has_moments, sizeof has_moments);
    kwi_moment batch[KWI_WORD_BITS];
    uint32_t count = 0;
    for (uint32_t i = 0; has_moments && i < swarm->volley_count; i++) {
        batch[count] = kwi_progress_next(swarm, i);
        count += ranks[i] < ranks[i + 1];
        if (count == KW_COUNT(batch) || i + 1 == swarm->volley_count) {
            kwi_serialize_bytes(to, "where they are on their timelines", batch,
                                count * sizeof *batch);
            count = 0;
        }
    }
}

void kwi_serialize_swarm(kwi_serializer *to, const kwi_swarm *swarm, const char *name) {
    const uint32_t *ranks = kwi_swarm_rank_volleys(to->world, swarm);
    to->place.kind = name;
    if (kwi_snapshots_share_styles(to->world)) {
        put_volleys_sharing_styles(to, swarm, ranks);
    } else {
        put_volleys_with_styles(to, swarm, ranks);
    }
    if (to->world->timelines) {
        put_moments(to, swarm, ranks);
    }
    kwi_serialize_bytes(to, "how many bullets were emitted", &swarm->serial, sizeof swarm->serial);
    for (int32_t column = 0; column < kwi_swarm_column_count(swarm); column++) {
        put_column(to, swarm, column);
    }
}
