// Checking and loading a snapshot's swarms.
#include "world/snapshot/effects.h"
#include "world/snapshot/parser.h"
#include "world/snapshot/swarm_members.h"

// No run gets halfway through its serials, so one that starts below that cannot overflow them.
#define MOST_BULLET_SERIAL ((UINT64_C(1) << (KWI_BULLET_SERIAL_BITS - 1)) - 1)

typedef struct swarm_progress {
    kwi_swarm *swarm;
    uint32_t most_rows, most_volleys;
    uint32_t volleys;
    uint32_t rows;
    uint64_t next_serial;
    uint32_t style;
} swarm_progress;

// It leaves each volley's end and count in the swarm's room to work in, for check_tags.
KWI_INLINE bool check_volley(kwi_snapshot_parser *in, swarm_progress *progress,
                             const kwi_stored_volley *read) {
    const uint64_t serial = kwi_bullet_serial(read->first);
    if (!kw_id_equals(read->first, kwi_bullet_id(progress->swarm->kind, serial)) ||
        serial < progress->next_serial) {
        return kwi_parser_refuse(in, "a volley's id is of another kind, or out of order");
    }
    if (read->alive == 0 || read->alive > read->emitted || read->emitted > progress->most_rows ||
        read->alive > progress->most_rows - progress->rows ||
        progress->volleys == progress->most_volleys) {
        return kwi_parser_refuse(in, "a count of bullets or volleys is out of range");
    }
    progress->swarm->ranks[progress->volleys] = progress->rows + read->alive;
    progress->swarm->emitted_counts[progress->volleys] = read->emitted;
    progress->next_serial = serial + read->emitted;
    return true;
}

// With no `style`, the volley has that of the one before.
KWI_INLINE bool add_volley(kwi_snapshot_parser *in, swarm_progress *progress,
                           const kwi_stored_volley *read, const kw_volley *style) {
    kwi_swarm *swarm = progress->swarm;
    if (in->apply) {
        if (style) {
            progress->style = kwi_styles_take(&swarm->styles, style, progress->style);
        } else {
            swarm->styles.all[progress->style].users++;
        }
        kwi_volley *volley =
            kwi_volley_append(swarm, kwi_bullet_serial(read->first), progress->style, read->age);
        volley->begin = progress->rows;
        volley->emitted = read->emitted;
    } else if (!check_volley(in, progress, read)) {
        return false;
    }
    progress->volleys++;
    progress->rows += read->alive;
    return true;
}

static bool read_volley_with_style(kwi_snapshot_parser *in, void *progress) {
    kwi_stored_volley read = {.alive = 0};
    kw_volley style = {.age = 0};
    return kwi_parse_members(in, KWI_MEMBERS(kwi_volley_members), &read) &&
           kwi_parse_members(in, KWI_MEMBERS(kwi_style_members), &style) &&
           kwi_reader_copy(&in->reader, &read.alive, sizeof read.alive) &&
           add_volley(in, progress, &read, &style);
}

static bool read_styled_volley(kwi_snapshot_parser *in, swarm_progress *progress,
                               kwi_stored_volley read) {
    kw_volley style = {.age = 0};
    read.alive &= ~KWI_STYLE_FOLLOWS;
    kwi_task_effects stored;
    if (!kwi_parse_members(in, KWI_MEMBERS(kwi_style_members), &style) ||
        !kwi_parse_members(in, KWI_MEMBERS(kwi_later_style_members), &style) ||
        !kwi_parse_effects(in, &stored)) {
        return false;
    }
    style.effects = stored.lasting;
    return add_volley(in, progress, &read, &style);
}

static bool read_volleys_sharing_styles(kwi_snapshot_parser *in, swarm_progress *progress) {
    kwi_stored_volley read;
    bool ok = true;
    while (ok && kwi_reader_copy(&in->reader, &read, sizeof read)) {
        if (read.alive == 0) {
            kwi_swarm unused;
            return kwi_parse_members(in, KWI_MEMBERS(kwi_swarm_members),
                                     in->apply ? progress->swarm : &unused);
        }
        if (read.alive & KWI_STYLE_FOLLOWS) {
            ok = read_styled_volley(in, progress, read);
        } else if (progress->volleys == 0) {
            ok = kwi_parser_refuse(in, "the first volley has no style");
        } else {
            ok = add_volley(in, progress, &read, NULL);
        }
    }
    return false;
}

static bool read_moment(kwi_snapshot_parser *in, const swarm_progress *progress, uint32_t volley) {
    kwi_moment next;
    if (!kwi_reader_copy(&in->reader, &next, sizeof next)) {
        return false;
    }
    if (in->apply) {
        kwi_progress_set(in->world, progress->swarm, volley, volley + 1, next);
        return true;
    }
    const kwi_track *track = kwi_track_find(in->world, next.track);
    const bool goes_on =
        track && (track->edge || kwi_track_next_event(track, next.time) != KWI_NEVER);
    const bool is_valid =
        track ? goes_on && next.time <= INT32_MAX : next.track == 0 && next.time == 0;
    return is_valid || kwi_parser_refuse(in, "a volley is not on any timeline of this game");
}

static bool read_moments(kwi_snapshot_parser *in, const swarm_progress *progress) {
    uint8_t has_moments = 0;
    if (!kwi_reader_copy(&in->reader, &has_moments, sizeof has_moments)) {
        return false;
    }
    if (in->apply) {
        progress->swarm->volleys[progress->volleys].begin = progress->rows;
    }
    bool ok = has_moments <= 1 || kwi_parser_refuse(in, "the mark of a swarm's timelines is bad");
    for (uint32_t i = 0; ok && has_moments && i < progress->volleys; i++) {
        ok = read_moment(in, progress, i);
    }
    return ok;
}

static uint32_t place_in_volley(const uint8_t *tags, size_t row) {
    return kwi_load_u32(tags + row * sizeof(uint32_t)) & KWI_TAG_INDEX;
}

// Places must rise within each volley. So every fall in the whole column must be at a volley's end,
// which can be counted with no branch on the length of a volley.
static bool check_tags(const swarm_progress *progress, const uint8_t *tags) {
    uint32_t falls = 0;
    for (size_t row = 1; row < progress->rows; row++) {
        falls += place_in_volley(tags, row) <= place_in_volley(tags, row - 1);
    }
    bool in_range = true;
    for (uint32_t i = 0; i < progress->volleys; i++) {
        const uint32_t end = progress->swarm->ranks[i];
        const uint32_t last = place_in_volley(tags, end - 1);
        in_range &= last < progress->swarm->emitted_counts[i];
        falls -= end < progress->rows && place_in_volley(tags, end) <= last;
    }
    return in_range && falls == 0;
}

bool kwi_parse_swarm(kwi_snapshot_parser *in, const kwi_kind *kind) {
    swarm_progress progress = {.swarm = kind->swarm,
                               .most_rows = (uint32_t)kind->desc.capacity,
                               .most_volleys = (uint32_t)kwi_kind_volley_capacity(in->world, kind),
                               .style = KWI_NO_STYLE};
    uint64_t serial = 0;
    const bool has_volleys = kwi_snapshots_share_styles(in->world)
                                 ? read_volleys_sharing_styles(in, &progress)
                                 : kwi_parse_list(in, read_volley_with_style, &progress);
    if (!has_volleys || (in->world->timelines && !read_moments(in, &progress)) ||
        !kwi_reader_copy(&in->reader, &serial, sizeof serial)) {
        return false;
    }
    if (serial < progress.next_serial || kwi_parser_lacks_room(in, serial, MOST_BULLET_SERIAL)) {
        return kwi_parser_refuse(in, "the count of emitted bullets is out of range");
    }
    const size_t column_size = progress.rows * sizeof(uint32_t);
    const uint8_t *tags = NULL;
    for (int32_t index = 0; index < kwi_swarm_column_count(kind->swarm); index++) {
        void *column = kwi_swarm_column(kind->swarm, index);
        tags = column == kind->swarm->columns.tags ? in->reader.next : tags;
        if (!kwi_parse_block(in, column, column_size)) {
            return false;
        }
    }
    if (!in->apply) {
        return check_tags(&progress, tags) ||
               kwi_parser_refuse(in, "the bullets of a volley are out of order");
    }
    kwi_swarm_adopt(kind->swarm, progress.rows, serial);
    return true;
}
