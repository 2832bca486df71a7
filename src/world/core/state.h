// The inside of a world. Every part of this module stands on this file, so it names the parts'
// own structs without including them.
#ifndef KOWAZA_WORLD_CORE_STATE_H
#define KOWAZA_WORLD_CORE_STATE_H

#include <kowaza/arena.h>
#include <kowaza/buffer.h>
#include <kowaza/collide.h>
#include <kowaza/world.h>

#include "base/cpu.h"
#include "base/hash.h"

#include <string.h>

typedef struct kwi_clock {
    int32_t pause; // steps left, or KW_FOREVER
    uint32_t time;
} kwi_clock;

// The state that belongs to no task, bullet or field.
typedef struct kwi_core {
    uint64_t seed;
    kw_random random;
    uint32_t frame;
    uint32_t field_serial;
    kw_vec2 camera;
    float zoom; // 0 stands for 1
    kwi_clock clocks[KW_MAX_CLOCKS];
    uint32_t paused_clocks; // a bit each; fixed at the start of a step
    kw_input inputs[KW_MAX_PLAYERS];
    uint32_t previous_buttons[KW_MAX_PLAYERS];
    uint32_t music_since;
    char music[KW_CUE_NAME_SIZE]; // zeros after its end
} kwi_core;

// One player's buttons that went down or came up during a clock's timed pause.
typedef struct kwi_missed_buttons {
    uint32_t pressed, released;
} kwi_missed_buttons;

typedef struct kwi_field {
    kw_field field;
    uint32_t serial;
    bool ended;
} kwi_field;

// What a step's time is being charged to. See profile.h.
typedef struct kwi_timing {
    kw_profile *profile;
    bool is_running; // inside a step, with a profile
    kw_phase phase;
    int32_t kind;
    double since;
} kwi_timing;

typedef struct kwi_table {
    const void *bytes;
    size_t size;
} kwi_table;

// The pools of play that can be full. Each swarm has one, at KWI_FIRST_SWARM_POOL plus its kind.
// Replays store these numbers.
enum {
    KWI_TASK_POOL,
    KWI_FIELD_POOL,
    KWI_CONTACT_POOL,
    KWI_BULLETML_POOL,
    KWI_SCRIPT_POOL,
    KWI_FIRST_SWARM_POOL = 8,
    KWI_POOL_COUNT = KWI_FIRST_SWARM_POOL + KW_MAX_KINDS,
};

struct kw_world {
    // Definitions
    kw_world_desc desc;
    kw_arena definitions; // the copies of names, tables and grids
    kw_error first_error; // of a definition
    struct kwi_kind *kinds;
    int32_t kind_count;
    struct kwi_swarm **swarms; // in order of kind
    int32_t swarm_count;
    kwi_table tables[KW_MAX_TABLES];
    struct kwi_bulletml *bulletml;  // its patterns and scripts; NULL in a world without any
    uint64_t bulletml_hash;         // of all patterns, for the fingerprint
    struct kwi_timeline *timelines; // KW_MAX_TIMELINES of them; NULL if none is defined
    uint32_t solid_groups;          // that any kind of task bounces off or slides along
    uint64_t scripts_hash;          // of the scripts that are defined, for the fingerprint
    struct kwi_levels *levels;      // with the number of the one in play; NULL without any
    uint64_t levels_digest;         // of all in them that can change play
    bool has_walking;               // a kind walks or is one-way
    bool has_late;
    bool has_playheads;
    uint64_t fingerprints[KW_NEWEST_RULES]; // under each set of rules, from 1
    bool sealed;
    bool started;

    // State
    int32_t rules; // see rules.h
    kwi_core core;
    kwi_missed_buttons missed[KW_MAX_PLAYERS][KW_MAX_CLOCKS];
    kw_random looks_random;
    void *globals;
    void *start_data;
    struct kwi_task_pool *tasks;
    struct kwi_scripts *scripts;
    kwi_field *fields;
    int32_t field_count;
    struct kwi_contact_cache *contact_cache;

    // Neither: results, and room to work in
    kwi_hash_function *hash;
    struct kwi_swarm_kernels *kernels;
    struct kwi_contacts *contacts;
    struct kwi_solids *solids; // NULL when no kind bounces, slides or walks
    struct kwi_roster *roster;
    struct kwi_task_index *task_index;
    struct kwi_crowd *crowd; // NULL unless a kind has `pushed_by`
    kw_vec2 culling_camera;  // this and the next are what the kinds' cull boxes were made from
    float culling_zoom;      // 0 before the first step
    kw_cue *cues;
    int32_t cue_count;
    kw_world_stats stats;
    kwi_timing timing;
    bool busy;                   // inside a step, or another call that runs callbacks
    const kw_kind_desc *running; // the kind whose callback is running, or NULL
    uint64_t start_hash;         // kwi_world_hash_with_appearance, as kw_world_start left it
    uint64_t volleys_started;    // tells a loop over bullets which are newer than itself
    uint8_t *snapshot_scratch;
    kw_buffer before, after;                      // the states around a checked step
    uint64_t refusals_before_run[KWI_POOL_COUNT]; // see history/capacities.h
};

static inline float kwi_camera_zoom(const kw_world *world) {
    return world->core.zoom != 0 ? world->core.zoom : 1;
}

// KW_ASSERT, with a message that is formatted only when it fails.
#define KWI_REQUIRE(condition, ...)                                                                \
    ((condition) ? (void)0 : kwi_misuse(__FILE__, __LINE__, __VA_ARGS__))
KW_NORETURN void kwi_misuse(const char *file, int line, const char *format, ...) KW_PRINTF(3, 4);

// Around any call that runs the game's callbacks.
kwi_float_mode kwi_callbacks_begin(kw_world *world);
void kwi_callbacks_end(kw_world *world, kwi_float_mode mode);

void kwi_clocks_begin_step(kw_world *world);
void kwi_clocks_end_step(kw_world *world);
void kwi_inputs_begin_step(kw_world *world, const kw_input *inputs);

#endif
