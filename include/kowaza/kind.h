// Definitions: what is fixed before a world starts. A kind is what all things of one type share.
// The world copies whatever a definition points at. A bad one makes kw_world_start fail.
#ifndef KOWAZA_KIND_H
#define KOWAZA_KIND_H

#include <kowaza/clip.h>
#include <kowaza/task.h>

KW_BEGIN_DECLS

typedef struct kw_draw kw_draw;

enum { KW_MAX_KINDS = 1024, KW_MAX_TABLES = 64, KW_MAX_CLOCKS = 8, KW_MAX_TRAIL = 256 };

// For `cull_margin`. Even so, a bullet is culled at NaN, or 2^64 pixels from the origin.
#define KW_NO_CULL (-1.0F)

typedef enum kw_motion {
    KW_MOTION_FREE,     // only where it ends up is tested
    KW_MOTION_SWEPT,    // the whole way is tested, and contacts come in order of time
    KW_MOTION_BOUNCING, // swept, and reflected by `solids`; tasks only
    KW_MOTION_SLIDING,  // swept, slides along `solids` and rides the one below it; tasks only
    KW_MOTION_WALKING,  // a character under gravity, on slopes and steps; tasks only. See walk.h
} kw_motion;

// A kind that may be left out, where 0 cannot mean "none" since it is a kind too. Write
// KW_KIND(ORB).
typedef struct kw_kind_ref {
    int32_t kind;
    bool is_set;
} kw_kind_ref;

#define KW_KIND(number)                                                                            \
    { (number), true }

typedef struct kw_kind_desc {
    const char *name; // for messages and the overlay; NULL means "kind N"

    // What it is. By default, a task.
    bool swarm;       // bullets, sparks or pick-ups: too many for callbacks. See kw_emit
    bool looks;       // decoration: in no contact, outside the hash, with its own random stream
    bool terrain;     // a task whose mask or tiles are state, and can change. See kw_terrain_carve
    int32_t capacity; // swarms: most bullets at once; 0 means 8,192
    int32_t volley_capacity; // swarms: most volleys at once; 0 means `capacity`
    size_t state_size;       // tasks: the size of its KW_STATE struct
    int32_t hp;              // tasks: what `hp` starts as
    int32_t priority;        // tasks: lower runs first, and equals run in order of creation
    int32_t clock;           // below KW_MAX_CLOCKS; see kw_clock_pause
    int32_t lifetime;        // frames until it times out; 0 means never

    // How it hits. Groups are bits that the game chooses.
    kw_shape shape;
    uint32_t group;  // the groups that it is in
    uint32_t hits;   // tasks: the groups that `hit` is told of
    kw_shape sensor; // tasks: a second shape, for graze. It reports a bullet only once
    uint32_t senses; // the groups that the sensor is told of; 0 means the task's `hits`
    kw_motion motion;
    uint32_t solids;       // groups of tasks that it cannot move through, or that end a bullet
    bool shape_turns;      // the shape turns with a task's angle or a bullet's heading
    bool mask_from_sprite; // its shape is the opaque pixels of the frame that it shows
    const kw_mask *const *masks; // or one of these, by frame, centred on it
    int32_t mask_count;
    int32_t trail; // tasks: its circle is drawn out along its last N positions: a curved laser

    // Where it is.
    bool screen;    // its position is on the screen, wherever the camera is
    float parallax; // from 0 (part of the world) to 1 (as `screen`)
    // Pixels outside the view at which it is culled. 0 means 32 for a swarm, and never for a task.
    float cull_margin;

    // Callbacks, for tasks. Any may be NULL.
    void (*update)(kw_world *world, kw_task *task);
    void (*hit)(kw_world *world, kw_task *task, const kw_contact *contact);
    void (*late)(kw_world *world, kw_task *task); // after all contacts
    void (*die)(kw_world *world, kw_task *task, kw_death reason);
    // Replaces the usual drawing. It must change nothing.
    void (*draw)(const kw_world *world, const kw_task *task, kw_draw *draw);

    // How it looks. With no sprite it is drawn as its shape, in `color`.
    const char *sprite; // an image's asset name; for tile terrain, value N shows frame N - 1
    int32_t frame_width, frame_height; // cuts the image into a sheet; 0 means the whole of it
    kw_animation animation;            // played by its age
    int32_t layer;                     // higher is drawn on top
    kw_blend blend;
    kw_color color;
    bool faces_heading; // the sprite, drawn pointing right, turns to where it is going
    bool laser;         // the sprite is stretched along its capsule, segment or trail
    int32_t fade_out;   // frames at the end of its lifetime over which it fades

    // For swarms.
    bool has_values; // each bullet keeps the `value` of its emit, which a contact gives
    // For this many frames a new bullet touches nothing but its `solids`. Meanwhile it fades in,
    // and shrinks from `appear_scale` times its size; 0 means 2.
    int32_t appear;
    float appear_scale;
    // A `looks` swarm, left with a bullet's tint and scale where it is killed, cleared or
    // converted.
    kw_kind_ref cancel_effect;

    // Tasks: the groups of tasks that push it away when they overlap it, with no callback. Name its
    // own group to make a crowd. Each counts as a circle, and a push is part of the task's move.
    uint32_t pushed_by;

    // Tasks: the classes in a map that become this kind, between commas. NULL means its name.
    const char *classes;
    bool y_sort; // tasks: on its layer, whatever reaches lower on the screen is drawn on top

    // Named animations, in place of `animation`. See <kowaza/clip.h>.
    const char *clip; // the one that it starts with: a tag of its Aseprite sprite, or of `clips`
    const kw_clip *clips; // for any other sprite. With no `clip`, it starts with the first
    int32_t clip_count;
    // Tasks with a `clip`: its shape, or its sensor, is that slice on the frame that it shows.
    const char *shape_slice, *sensor_slice;

    const char *material; // a shader that it is drawn with; see <kowaza/material.h>

    // For KW_MOTION_WALKING.
    float max_slope; // radians: anything steeper is a wall; 0 means 45 degrees
    float step_up;   // pixels: the highest kerb that it walks up; 0 means 1
    float snap_down; // pixels: the highest kerb that it walks down without falling; 0 means 1
    // Tasks: as a solid it is a platform, which stops only what comes onto it from above.
    bool one_way;
} kw_kind_desc;

typedef struct kw_kind_stats {
    int32_t alive;
    int32_t capacity;         // tasks share theirs with the other kinds
    uint64_t refused;         // spawns or bullets that found no room
    uint64_t not_finite;      // times that one was found at a NaN or infinite position
    uint64_t refused_volleys; // emits that `volley_capacity` left out; `refused` has their bullets
} kw_kind_stats;

// Defines the kind with that number, which is the game's to choose, below KW_MAX_KINDS.
KW_API void kw_define(kw_world *world, int32_t kind, const kw_kind_desc *desc);

// Defines read-only data that play depends on, such as an enemy table. `table` is below
// KW_MAX_TABLES. Its bytes enter the fingerprint, so they hold no padding and no pointers.
KW_API void kw_define_table(kw_world *world, int32_t table, const void *bytes, size_t size);

// The world's copy of a table. Its size in bytes goes to `size`, which may be NULL.
KW_API const void *kw_table(const kw_world *world, int32_t table, size_t *size);

// One more than the highest kind that is defined.
KW_API int32_t kw_kind_count(const kw_world *world);

// The world's copy of a definition, with defaults filled in. NULL for a number that is not defined.
KW_API const kw_kind_desc *kw_kind_get(const kw_world *world, int32_t kind);

KW_API kw_kind_stats kw_kind_get_stats(const kw_world *world, int32_t kind);

KW_END_DECLS

#endif
