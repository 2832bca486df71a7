// Checking and keeping definitions.
#include "base/cpu.h"
#include "world/kind/clips.h"

#include <stdio.h>

enum { DEFAULT_SWARM_CAPACITY = 8192, DEFAULT_SWARM_MARGIN = 32, MAX_STATE_SIZE = 1 << 16 };
enum { DEFAULT_APPEAR_SCALE = 2 };
enum { OLD_MOST_DEFAULT_VOLLEYS = 8192 }; // under rules 1

// What is wrong with a definition, or NULL.
static const char *swarm_problem(const kw_kind_desc *desc) {
    if (desc->update || desc->hit || desc->late || desc->die || desc->draw) {
        return "a swarm has no callbacks; give `hit` to the tasks that it touches";
    }
    if (desc->state_size > 0 || desc->hits != 0 || desc->sensor.type != KW_SHAPE_NONE) {
        return "a swarm has no state, `hits` or sensor";
    }
    if (desc->terrain || desc->trail > 0 || kwi_motion_resolves(desc->motion)) {
        return "a swarm cannot be terrain, have a trail, bounce or slide; use a task";
    }
    if (desc->pushed_by != 0) {
        return "a swarm's bullets cannot be pushed; use a task for `pushed_by`";
    }
    if (desc->classes || desc->y_sort) {
        return "`classes` and `y_sort` are for tasks, not for a swarm";
    }
    if (desc->capacity < 0 || desc->capacity > KWI_MAX_SWARM || desc->volley_capacity < 0 ||
        desc->volley_capacity > KWI_MAX_SWARM) {
        return "a capacity must be from 0 to 16,777,216";
    }
    if (desc->appear < 0 || !(desc->appear_scale >= 0)) {
        return "`appear` and `appear_scale` cannot be negative";
    }
    if (!kwi_kind_ref_is_valid(desc->cancel_effect)) {
        return "`cancel_effect` takes KW_KIND(number)";
    }
    return NULL;
}

static const char *task_problem(const kw_kind_desc *desc) {
    if (desc->capacity != 0 || desc->volley_capacity != 0) {
        return "only a swarm has a capacity of its own; tasks share the world's `task_capacity`";
    }
    if (desc->has_values || desc->appear != 0 || desc->cancel_effect.is_set) {
        return "only a swarm has `has_values`, `appear` or `cancel_effect`";
    }
    if (desc->state_size > MAX_STATE_SIZE) {
        return "`state_size` is above 65,536 bytes; large state belongs in the globals";
    }
    if (desc->solids != 0 && !kwi_motion_resolves(desc->motion)) {
        return "`solids` needs a `motion` that bounces, slides or walks";
    }
    if (desc->pushed_by != 0 && (desc->looks || desc->terrain)) {
        return "`pushed_by` is not for a `looks` kind or for terrain";
    }
    if (desc->looks && (desc->hit || desc->terrain || kwi_motion_resolves(desc->motion))) {
        return "a `looks` kind is in no contact, so it cannot hit, be terrain, bounce or slide";
    }
    return NULL;
}

static const char *shape_problem(const kw_kind_desc *desc) {
    const kw_shape_type type = desc->shape.type;
    if (!kw_shape_is_valid(&desc->shape) || !kw_shape_is_valid(&desc->sensor)) {
        return "its shape or sensor is not valid";
    }
    if (desc->sensor.type >= KW_SHAPE_MASK) {
        return "a sensor cannot be a mask, tiles, a path or a compound";
    }
    if (desc->mask_count < 0 || (desc->mask_count > 0 && !desc->masks)) {
        return "`mask_count` does not fit `masks`";
    }
    if (desc->terrain && type != KW_SHAPE_TILES && type != KW_SHAPE_MASK &&
        !desc->mask_from_sprite) {
        return "terrain needs tiles or a mask as its shape, or `mask_from_sprite`";
    }
    if (desc->trail < 0 || desc->trail > KW_MAX_TRAIL) {
        return "`trail` must be from 0 to 256";
    }
    if (desc->trail > 0 && (type != KW_SHAPE_CIRCLE || desc->mask_from_sprite || desc->masks)) {
        return "a trail needs a circle as its shape";
    }
    return NULL;
}

static const char *walking_problem(const kw_kind_desc *desc) {
    const float highest_step = 4096;
    if (desc->one_way && desc->swarm) {
        return "a swarm is never a solid, so it cannot be `one_way`";
    }
    if (desc->motion != KW_MOTION_WALKING) {
        const bool has_gait = desc->max_slope != 0 || desc->step_up != 0 || desc->snap_down != 0;
        return has_gait ? "`max_slope`, `step_up` and `snap_down` need KW_MOTION_WALKING" : NULL;
    }
    if (!(desc->max_slope >= 0 && desc->max_slope <= KW_PI / 2)) {
        return "`max_slope` is in radians, from 0 to KW_PI / 2";
    }
    if (!(desc->step_up >= 0 && desc->step_up <= highest_step && desc->snap_down >= 0 &&
          desc->snap_down <= highest_step)) {
        return "`step_up` and `snap_down` must be from 0 to 4,096 pixels";
    }
    return NULL;
}

static const char *find_problem(const kw_kind_desc *desc) {
    if (desc->clock < 0 || desc->clock >= KW_MAX_CLOCKS) {
        return "`clock` must be from 0 to 7";
    }
    if ((uint32_t)desc->motion > KW_MOTION_WALKING) {
        return "`motion` is not a kw_motion";
    }
    const char *problem = desc->swarm ? swarm_problem(desc) : task_problem(desc);
    problem = problem ? problem : walking_problem(desc);
    return problem ? problem : shape_problem(desc);
}

static void fill_defaults(kw_kind_desc *desc) {
    if (desc->swarm && desc->capacity == 0) {
        desc->capacity = DEFAULT_SWARM_CAPACITY;
    }
    if (desc->swarm && desc->volley_capacity == 0) {
        desc->volley_capacity = desc->capacity;
    }
    if (desc->cull_margin == 0) {
        desc->cull_margin = desc->swarm ? DEFAULT_SWARM_MARGIN : KW_NO_CULL;
    }
    if (desc->appear > 0 && desc->appear_scale == 0) {
        desc->appear_scale = DEFAULT_APPEAR_SCALE;
    }
    if (desc->motion == KW_MOTION_WALKING) {
        desc->max_slope = desc->max_slope > 0 ? desc->max_slope : KW_PI / 4;
        desc->step_up = desc->step_up > 0 ? desc->step_up : 1;
        desc->snap_down = desc->snap_down > 0 ? desc->snap_down : 1;
    }
    if (desc->screen) {
        desc->parallax = 1;
    }
}

static bool grow_kinds(kw_world *world, int32_t count) {
    if (count <= world->kind_count) {
        return true;
    }
    kwi_kind *kinds = KW_RESIZE(world->desc.allocator, world->kinds, kwi_kind, (size_t)count);
    if (!kinds) {
        return false;
    }
    memset(kinds + world->kind_count, 0, (size_t)(count - world->kind_count) * sizeof *kinds);
    world->kinds = kinds;
    world->kind_count = count;
    return true;
}

void *kwi_definitions_new(kw_world *world, size_t count, size_t size) {
    void *array = kw_arena_alloc(&world->definitions, count * size);
    return array ? memset(array, 0, count * size) : NULL;
}

// Replaces a text, unless it is NULL, with the world's own copy.
static bool keep_text(kw_world *world, const char **text) {
    if (!*text) {
        return true;
    }
    *text = kw_arena_copy(&world->definitions, *text, strlen(*text));
    return *text != NULL;
}

static bool add_kind(kw_world *world, int32_t number, const kw_kind_desc *desc, kw_error *error) {
    if (number < 0 || number >= KW_MAX_KINDS) {
        return kw_error_set(error, KW_ERROR_LIMIT, "its number must be from 0 to %d",
                            KW_MAX_KINDS - 1);
    }
    const char *problem = kw_kind_get(world, number) ? "its number is taken" : find_problem(desc);
    if (problem) {
        return kw_error_set(error, KW_ERROR_INVALID, "%s", problem);
    }
    kw_kind_desc kept = *desc;
    if (!grow_kinds(world, number + 1) || !keep_text(world, &kept.name) ||
        !keep_text(world, &kept.sprite) || !keep_text(world, &kept.classes) ||
        !keep_text(world, &kept.material)) {
        return kw_error_set(error, KW_ERROR_MEMORY, "out of memory");
    }
    fill_defaults(&kept);
    kwi_kind *kind = &world->kinds[number];
    kind->desc = kept;
    const bool was_capped =
        desc->volley_capacity == 0 && kept.volley_capacity > OLD_MOST_DEFAULT_VOLLEYS;
    kind->old_volley_capacity = was_capped ? OLD_MOST_DEFAULT_VOLLEYS : kept.volley_capacity;
    kind->clock_bit = 1U << kept.clock;
    kind->defined = kwi_kind_take_clips(world, kind, error) &&
                    kwi_kind_take_hit_boxes(kind, error) &&
                    kwi_kind_build_forms(world, kind, error);
    const bool has_playhead = kwi_kind_has_playhead(kind);
    kind->playhead_offset = kwi_align_up(kept.state_size, sizeof(kw_vec2));
    kind->walker_offset = kind->playhead_offset + (has_playhead ? KWI_PLAYHEAD_SIZE : 0);
    world->has_playheads |= has_playhead;
    kind->trail_offset =
        kind->walker_offset + (kwi_kind_walks(kind) ? sizeof(kwi_walker_state) : 0);
    kind->gait = kwi_gait_make(kept.max_slope, kept.step_up, kept.snap_down);
    world->has_walking |= kwi_kind_walks(kind) || kept.one_way;
    world->has_late |= kept.late != NULL;
    world->solid_groups |= kept.swarm ? 0 : kept.solids;
    return kind->defined;
}

void kw_define(kw_world *world, int32_t kind, const kw_kind_desc *desc) {
    KW_ASSERT(!world->sealed, "kw_define: the world has already started");
    if (world->first_error.code != KW_OK) {
        return;
    }
    char default_name[sizeof "kind -2147483648"];
    snprintf(default_name, sizeof default_name, "kind %d", (int)kind);
    kw_kind_desc named = *desc;
    named.name = desc->name ? desc->name : default_name;
    const kwi_float_mode mode = kwi_float_mode_enter();
    if (!add_kind(world, kind, &named, &world->first_error)) {
        kw_error_prefix(&world->first_error, "the definition of '%s'", named.name);
    }
    kwi_float_mode_leave(mode);
}

void kw_define_table(kw_world *world, int32_t table, const void *bytes, size_t size) {
    KW_ASSERT(!world->sealed, "kw_define_table: the world has already started");
    KW_ASSERT(table >= 0 && table < KW_MAX_TABLES, "kw_define_table: no such table");
    KW_ASSERT(!world->tables[table].bytes, "kw_define_table: this table is already defined");
    world->tables[table] = (kwi_table){kw_arena_copy(&world->definitions, bytes, size), size};
    if (!world->tables[table].bytes && world->first_error.code == KW_OK) {
        kw_error_set(&world->first_error, KW_ERROR_MEMORY, "table %d: out of memory", (int)table);
    }
}

const void *kw_table(const kw_world *world, int32_t table, size_t *size) {
    KWI_REQUIRE(table >= 0 && table < KW_MAX_TABLES && world->tables[table].bytes,
                "kw_table: table %d is not defined: see kw_define_table", (int)table);
    if (size) {
        *size = world->tables[table].size;
    }
    return world->tables[table].bytes;
}

int32_t kw_kind_count(const kw_world *world) {
    return world->kind_count;
}

const kw_kind_desc *kw_kind_get(const kw_world *world, int32_t kind) {
    const bool defined = kind >= 0 && kind < world->kind_count && world->kinds[kind].defined;
    return defined ? &world->kinds[kind].desc : NULL;
}

kwi_kind *kwi_kind_at(const kw_world *world, int32_t kind) {
    KWI_REQUIRE(kw_kind_get(world, kind), "kind %d is not defined: see kw_define", (int)kind);
    return &world->kinds[kind];
}

kwi_box kwi_view_box(const kw_world *world, const kwi_kind *kind) {
    const kw_vec2 corner = kw_vec_scale(world->core.camera, 1 - kind->desc.parallax);
    const float zoom = kind->desc.parallax == 1 ? 1 : kwi_camera_zoom(world);
    return (kwi_box){corner.x, corner.y, corner.x + (float)world->desc.width / zoom,
                     corner.y + (float)world->desc.height / zoom};
}

kwi_box kwi_cull_box(const kw_world *world, const kwi_kind *kind) {
    const float margin = kind->desc.cull_margin;
    if (margin < 0) {
        return kwi_box_everywhere();
    }
    const kwi_box view = kwi_view_box(world, kind);
    return (kwi_box){view.left - margin, view.top - margin, view.right + margin,
                     view.bottom + margin};
}
