// Where one kind's bullets are kept.
//
// A bullet is a row of five columns. Rows are in order of serial, so each volley is one range of
// them. A dead bullet only loses its bit in `alive`, and the rows are packed when many are dead.
// Nothing that a game can see may depend on where those gaps are, since a restore closes them.
//
// A step does nothing for each volley, so a bullet costs the same however it was emitted. A volley
// keeps the step of its birth instead of an age, and the rest of a kw_volley is in a style, which
// volleys that are alike share. A whole kw_volley, called a view, is made only when a game asks.
#ifndef KOWAZA_WORLD_SWARM_SWARM_H
#define KOWAZA_WORLD_SWARM_SWARM_H

#include "world/core/ids.h"
#include "world/kind/timeline.h"
#include "world/swarm/kernels.h"
#include "world/swarm/styles.h"

// The last column is that of values, which only some kinds have.
enum { KWI_MOST_COLUMNS = 6 };

_Static_assert(KWI_MAX_SWARM <= 1 << KWI_TAG_INDEX_BITS, "a tag holds any place in a volley");

// The values of steering as columns, for a swarm whose volleys are small and differ. They are
// copies of what the styles hold, and not state.
typedef struct kwi_steer_columns {
    float *values[KWI_STEER_VALUES];
    uint32_t filled;       // a bit for each value whose column is in use
    uint32_t volley_count; // the columns cover the rows of this many volleys
} kwi_steer_columns;

// The views that kw_volley_get has given out, and that the game may still change.
typedef struct kwi_open_views {
    uint64_t *is_open; // by volley
    uint32_t *volleys;
    uint32_t count;
} kwi_open_views;

// A time on a track of a timeline.
typedef struct kwi_moment {
    kwi_track_id track;
    uint32_t time;
} kwi_moment;

// A volley's track, and the tick at which its time on that track was 0.
typedef struct kwi_track_start {
    kwi_track_id track;
    uint32_t tick;
} kwi_track_start;

// Where a swarm's volleys are on their timelines. Only `starts` is state.
typedef struct kwi_progress {
    bool in_use;    // some volley has had a timeline; until then the arrays are not touched
    uint32_t ticks; // steps of the swarm's clock; it may wrap round
    kwi_track_start *starts; // by volley
    uint32_t *alarms;        // by volley: the tick at which it next has something to do
    uint32_t next_alarm;     // none is sooner
    uint64_t *edge_rows;     // the rows that are waiting for the view's edge
    uint32_t edge_rows_end;
    uint32_t edge_packings; // `edge_rows` is out of date unless this is the swarm's `packings`
    bool is_due;            // this and the next are as they were before this step's timelines ran
    uint32_t old_rows;
} kwi_progress;

typedef struct kwi_swarm {
    int32_t kind;
    void *column_memory, *other_memory;

    kwi_swarm_columns columns;
    uint32_t *values;      // NULL unless the kind has them
    uint32_t reversed_bit; // KWI_TAG_REVERSED, or 0 in a world that has no such flag
    uint64_t *alive;
    uint32_t rows;
    uint32_t alive_count;
    uint32_t claimed;     // of the capacity: the living, and those that died in this step
    uint64_t serial;      // the next to give
    uint32_t packings;    // changes whenever bullets may have moved to other rows
    bool may_have_frozen; // picks the slower kernels, which give the same result
    // A volley was emitted to stand still since the swarm was last empty. The slower kernels then
    // keep bullets at rest exactly in place, even at a coordinate of 0. This is state.
    bool holds_resting;

    kwi_volley *volleys;      // with one more at the end, whose `begin` is `rows`
    uint32_t volley_count;    // with empty ones, which stay until the rows are packed
    uint32_t settled_volleys; // how many there were when the swarm last settled
    uint64_t *stamps;         // of those after them: the world's `volleys_started` at their birth
    uint32_t empty_volleys;   // at least this many were empty when the swarm last settled
    bool knows_empty_volleys; // and no more than that
    uint64_t *settled_alive;  // `alive` as it was then, if `volley_capacity` can be reached
    uint32_t ticks;           // steps that it has made; it may wrap round
    uint32_t *deadlines;      // by volley: the tick at which it times out, or stops ageing
    uint32_t next_deadline;   // none is sooner
    kwi_styles styles;
    kwi_steer_columns steering;
    kw_volley *views; // by volley
    kwi_open_views open;
    kwi_progress progress;

    // Results of this step
    bool stepped;
    uint32_t stepped_rows;   // those after them were emitted after the move
    bool backwards;          // each scan starts where the last ended, which is still in the cache
    kwi_listed_word *listed; // by the last scan, in ascending order
    uint32_t listed_count;
    uint32_t touching_volley; // of the bullet whose contacts were delivered last; only a guess
    bool pulled; // a field has moved its bullets, and `from_x` and `from_y` say where they were
    float *from_x, *from_y;

    // Room to work in
    uint32_t *ranks, *emitted_counts; // by volley
    uint32_t *word_ranks;
    uint64_t *due;
    uint64_t *near, *on_grid; // by row; see contact/swarm_grids.h
} kwi_swarm;

typedef struct kwi_bullet {
    kwi_swarm *swarm;
    kwi_volley *volley;
    uint32_t row;
} kwi_bullet;

static inline kw_vec2 kwi_swarm_pos(const kwi_swarm *swarm, uint32_t row) {
    return kw_vec(swarm->columns.x[row], swarm->columns.y[row]);
}

static inline kw_vec2 kwi_swarm_vel(const kwi_swarm *swarm, uint32_t row) {
    return kw_vec(swarm->columns.vx[row], swarm->columns.vy[row]);
}

static inline bool kwi_swarm_is_frozen(const kwi_swarm *swarm, uint32_t row) {
    return (swarm->columns.tags[row] & KWI_TAG_FROZEN) != 0;
}

static inline bool kwi_swarm_is_reversed(const kwi_swarm *swarm, uint32_t row) {
    return (swarm->columns.tags[row] & swarm->reversed_bit) != 0;
}

// The way that a bullet faces, at any length.
static inline kw_vec2 kwi_swarm_heading(const kwi_swarm *swarm, uint32_t row) {
    const kw_vec2 vel = kwi_swarm_vel(swarm, row);
    return kwi_swarm_is_reversed(swarm, row) ? kw_vec_scale(vel, -1) : vel;
}

static inline uint32_t kwi_swarm_value(const kwi_swarm *swarm, uint32_t row) {
    return swarm->values ? swarm->values[row] : 0;
}

static inline kw_id kwi_swarm_id(const kwi_swarm *swarm, const kwi_volley *volley, uint32_t row) {
    return kwi_bullet_id(swarm->kind, volley->serial + (swarm->columns.tags[row] & KWI_TAG_INDEX));
}

static inline uint32_t kwi_volley_end(const kwi_volley *volley) {
    return volley[1].begin;
}

static inline uint32_t kwi_volley_index(const kwi_swarm *swarm, const kwi_volley *volley) {
    return (uint32_t)(volley - swarm->volleys);
}

static inline bool kwi_volley_is_open(const kwi_swarm *swarm, const kwi_volley *volley) {
    return swarm->open.count > 0 &&
           kwi_bitset_has(swarm->open.is_open, kwi_volley_index(swarm, volley));
}

// A volley's members as they are now, but for `id` and `age`, which must not be read from this.
static inline const kw_volley *kwi_volley_values(const kwi_swarm *swarm, const kwi_volley *volley) {
    return kwi_volley_is_open(swarm, volley) ? &swarm->views[kwi_volley_index(swarm, volley)]
                                             : &swarm->styles.all[volley->style].shared;
}

static inline int32_t kwi_volley_age(const kwi_swarm *swarm, const kwi_volley *volley) {
    return kwi_volley_is_open(swarm, volley) ? swarm->views[kwi_volley_index(swarm, volley)].age
                                             : (int32_t)(swarm->ticks - volley->birth);
}

// Timelines

// The moment that a volley takes in the next step.
static inline kwi_moment kwi_progress_next(const kwi_swarm *swarm, uint32_t index) {
    const kwi_progress *progress = &swarm->progress;
    if (!progress->in_use || progress->starts[index].track == 0) {
        return (kwi_moment){0, 0};
    }
    const kwi_track_start start = progress->starts[index];
    return (kwi_moment){start.track, progress->ticks + 1 - start.tick};
}

// Sets that moment for the volleys from `first` up to `end`, which have all their rows.
void kwi_progress_set(const kw_world *world, kwi_swarm *swarm, uint32_t first, uint32_t end,
                      kwi_moment next);

// Leaves a volley with no timeline. Its alarm has just passed, so it is as far off as can be.
static inline void kwi_progress_clear(kwi_swarm *swarm, uint32_t index) {
    swarm->progress.starts[index] = (kwi_track_start){0, 0};
    swarm->progress.alarms[index] = swarm->progress.ticks - 1;
}

// Brings `edge_rows` up to date.
void kwi_progress_find_edge_rows(const kw_world *world, kwi_swarm *swarm);

// Call it before the volleys that `ranks` shows to be empty are dropped.
void kwi_progress_drop_empty(kwi_swarm *swarm, const uint32_t *ranks);

// Storage

static inline int32_t kwi_swarm_column_count(const kwi_swarm *swarm) {
    return swarm->values ? KWI_MOST_COLUMNS : KWI_MOST_COLUMNS - 1;
}

// x, y, vx, vy, tags, values.
void *kwi_swarm_column(const kwi_swarm *swarm, int32_t index);

// NULL when out of memory.
kwi_swarm *kwi_swarm_create(const kw_allocator *allocator, int32_t kind, const kw_kind_desc *desc);
void kwi_swarm_destroy(const kw_allocator *allocator, kwi_swarm *swarm);
void kwi_swarm_empty(kwi_swarm *swarm);

// Takes on the rows and volleys that were loaded into an empty swarm.
void kwi_swarm_adopt(kwi_swarm *swarm, uint32_t rows, uint64_t serial);

static inline void kwi_swarm_kill_row(kwi_swarm *swarm, uint32_t row) {
    swarm->alive_count -= kwi_bitset_has(swarm->alive, row);
    kwi_bitset_remove(swarm->alive, row);
}

void kwi_swarm_kill_rows(kwi_swarm *swarm, uint32_t begin, uint32_t end);

// Frees the places of the dead, and packs the rows if many are dead.
void kwi_swarm_free_dead(kw_world *world, kwi_swarm *swarm);

// For each volley, and for the end, how many bullets before it are alive. Valid until next called.
const uint32_t *kwi_swarm_rank_volleys(const kw_world *world, const kwi_swarm *swarm);

// Whether `volley_capacity` leaves no room for another volley in this step.
bool kwi_swarm_volleys_are_full(const kw_world *world, kwi_swarm *swarm);

// Volleys

// Gives a volley an age, and with it a deadline.
static inline void kwi_volley_set_age(kwi_swarm *swarm, uint32_t index, int32_t age) {
    kwi_volley *volley = &swarm->volleys[index];
    const int32_t lifetime = swarm->styles.all[volley->style].shared.lifetime;
    const int32_t last_age = lifetime > 0 ? lifetime : INT32_MAX;
    const uint32_t wait = age < last_age ? (uint32_t)last_age - (uint32_t)age : 0;
    volley->birth = swarm->ticks - (uint32_t)age;
    swarm->deadlines[index] = swarm->ticks + wait;
    if (wait < swarm->next_deadline - swarm->ticks) {
        swarm->next_deadline = swarm->ticks + wait;
    }
}

// Adds a volley after the last. It takes over one use of `style`. The caller then sets where it
// ends.
static inline kwi_volley *kwi_volley_append(kwi_swarm *swarm, uint64_t serial, uint32_t style,
                                            int32_t age) {
    kwi_volley *volley = &swarm->volleys[swarm->volley_count];
    volley->serial = serial;
    volley->emitted = 0;
    volley->style = style;
    if (swarm->progress.in_use) {
        kwi_progress_clear(swarm, swarm->volley_count);
    }
    kwi_volley_set_age(swarm, swarm->volley_count++, age);
    return volley;
}

// Sets the bit in `due` of each volley whose entry in `ticks` is `now`, and returns the soonest of
// the other entries.
uint32_t kwi_volleys_find_due(const kw_world *world, kwi_swarm *swarm, uint32_t *ticks,
                              uint32_t now);

// Ends the volleys whose time is up, and ages the rest by a step.
void kwi_volleys_age(const kw_world *world, kwi_swarm *swarm);

kwi_volley *kwi_swarm_volley_of_row(const kwi_swarm *swarm, uint32_t row);

// The volley that gave out a bullet's serial, if it is still kept. It does not look for the row.
bool kwi_volley_find(const kw_world *world, kw_id id, kwi_bullet *found);

// Views

// The whole of a volley, to read.
const kw_volley *kwi_volley_view(const kwi_swarm *swarm, const kwi_volley *volley);

// The whole of a volley, to change.
kw_volley *kwi_volley_open(kwi_swarm *swarm, const kwi_volley *volley);

// Takes in what the game has written to the open views.
void kwi_views_commit(kwi_swarm *swarm);

// Brings the open views up to date after a step.
void kwi_views_refresh(kwi_swarm *swarm);

void kwi_views_close(kwi_swarm *swarm);

// Bullets

// False unless the bullet is alive.
bool kwi_bullet_find(const kw_world *world, kw_id id, kwi_bullet *found);

// The shape with which it hits now, relative to its position.
kw_shape kwi_bullet_shape(const kw_world *world, const kwi_bullet *bullet);

// How far it moved in this step.
kw_vec2 kwi_bullet_last_move(const kwi_bullet *bullet);

// The same, with no search for the bullet's volley when all volleys move at the usual rate.
static inline kw_vec2 kwi_swarm_last_move(kwi_swarm *swarm, uint32_t row) {
    if (kwi_styles_keep_usual_time(&swarm->styles.summary) && !swarm->pulled &&
        !swarm->may_have_frozen && swarm->open.count == 0) {
        return kwi_swarm_vel(swarm, row);
    }
    return kwi_bullet_last_move(&(kwi_bullet){swarm, kwi_swarm_volley_of_row(swarm, row), row});
}

kw_bullets kwi_swarm_run(const kwi_bullet *first, uint32_t count);

// The bit of a bullet's tag which says that a sensor of that kind has touched it.
uint32_t kwi_sensor_bit(const kw_world *world, int32_t sensing_kind, uint32_t group);

// The sensors' bits of a tag, as a bullet of another group would hold them.
uint32_t kwi_sensor_bits_carried(const kw_world *world, uint32_t tag, uint32_t from_group,
                                 uint32_t to_group);

// Stepping

// Call it before a field moves the bullets, so that their whole move can be swept.
void kwi_swarm_begin_pull(const kw_world *world, kwi_swarm *swarm);

// Steers, moves and culls a swarm, and lists its bullets that are inside `interest`.
void kwi_swarm_step(kw_world *world, kwi_swarm *swarm, kwi_box interest);

// Finishes what a step, or the game between steps, has done to a swarm.
static inline void kwi_swarm_settle(kw_world *world, kwi_swarm *swarm) {
    if (swarm->open.count > 0) {
        kwi_views_commit(swarm);
        if (swarm->stepped) {
            kwi_views_close(swarm);
        }
    }
    swarm->stepped = false;
    swarm->pulled = false;
    if (swarm->claimed != swarm->alive_count || swarm->settled_volleys != swarm->volley_count) {
        kwi_swarm_free_dead(world, swarm);
    }
}

#endif
