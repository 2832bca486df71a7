// A swarm as one draw call: its columns go to the device as they are, with the table that
// backend/shading.h describes. The processor's work is a few instructions for each volley.
#include "draw/world/swarm.h"

#include "world/swarm/swarm.h"

enum { POSITION_COLUMNS = 2, VELOCITY_COLUMNS = 4, ALL_COLUMNS = 5 };

typedef struct table_builder {
    kw_draw *draw;
    const kwi_swarm *swarm;
    const kwi_bullet_picture *picture;
    kwi_row_group *groups;
    kwi_table_style *styles; // the swarm's, and then one for each of its open views
    kwi_table_volley *volleys;
    int32_t *frames; // by volley, for a clip
    uint32_t group_count, volley_count;
    size_t size;           // bytes
    kwi_frame_block block; // the last one that was looked up
    kw_effects effects_of_block;
} table_builder;

static int32_t entries_for(size_t count, size_t size) {
    return (int32_t)((count * size + KWI_TABLE_ENTRY - 1) / KWI_TABLE_ENTRY);
}

// Finds room for the table, and writes where its parts start. False when out of memory.
static bool lay_out_table(table_builder *t, kwi_swarm_look *look) {
    const kwi_swarm *swarm = t->swarm;
    t->group_count = swarm->rows / KWI_GROUP_ROWS + 1;
    look->first_style = (int32_t)t->group_count;
    look->first_volley = look->first_style + entries_for(swarm->styles.count + swarm->open.count,
                                                         sizeof(kwi_table_style));
    int32_t end = look->first_volley + entries_for(swarm->volley_count, sizeof(kwi_table_volley));
    if (t->picture->kind->clips) {
        look->first_frame = end;
        end += entries_for(swarm->volley_count, sizeof *t->frames);
    }
    t->size = (size_t)end * KWI_TABLE_ENTRY;
    kw_buffer_clear(&t->draw->scratch);
    uint8_t *table = kw_buffer_extend(&t->draw->scratch, t->size + KWI_TABLE_ROW_BYTES);
    if (!table) {
        return false;
    }
    t->groups = (kwi_row_group *)(void *)table;
    t->styles = (kwi_table_style *)(void *)(table + (size_t)look->first_style * KWI_TABLE_ENTRY);
    t->volleys = (kwi_table_volley *)(void *)(table + (size_t)look->first_volley * KWI_TABLE_ENTRY);
    t->frames = (int32_t *)(void *)(table + (size_t)look->first_frame * KWI_TABLE_ENTRY);
    return true;
}

// False if there is no such block on the texture that holds the others.
static bool find_block(table_builder *t, const kw_effects *effects) {
    const kw_effects wanted = {.outline = effects->outline, .palette = effects->palette};
    const kwi_texture *texture = t->block.texture;
    if (texture && memcmp(&wanted, &t->effects_of_block, sizeof wanted) == 0) {
        return true;
    }
    t->effects_of_block = wanted;
    return kwi_variant_block(t->draw, t->picture->sheet, &wanted, &t->block) &&
           (!texture || texture == t->block.texture);
}

static bool write_style(table_builder *t, const kw_volley *volley, kwi_table_style *style) {
    static const kw_effects none = {0};
    const kwi_bullet_picture *picture = t->picture;
    if (picture->sheet && !find_block(t, picture->is_shape ? &none : &volley->effects)) {
        return false;
    }
    const kw_kind_desc *kind = picture->kind;
    const int64_t frame = (int64_t)volley->frame + (kind->clips ? 0 : kind->animation.first);
    *style =
        (kwi_table_style){.tint = kwi_color_is_zero(volley->tint) ? kw_rgb(0xFFFFFF) : volley->tint,
                          .flash = volley->effects.flash,
                          .frame = (uint16_t)kwi_wrap_frame(frame, t->block.frame_count),
                          .margin = (uint16_t)t->block.margin,
                          .lifetime = volley->lifetime,
                          .scale = picture->is_shape ? 1 : volley->scale,
                          .time_scale = volley->time_scale,
                          .spin = picture->is_shape ? 0 : volley->spin,
                          .left = (uint16_t)t->block.left,
                          .top = (uint16_t)t->block.top};
    if (picture->is_shape) {
        kwi_kind_color(kind, volley->tint, 0, &style->tint);
    }
    return true;
}

static bool write_styles(table_builder *t) {
    const kwi_swarm *swarm = t->swarm;
    bool ok = true;
    for (uint32_t i = 0; ok && i < swarm->styles.count; i++) {
        const kwi_style *style = &swarm->styles.all[i];
        ok = style->users == 0 || write_style(t, &style->shared, &t->styles[i]);
    }
    for (uint32_t i = 0; ok && i < swarm->open.count; i++) {
        ok = write_style(t, &swarm->views[swarm->open.volleys[i]],
                         &t->styles[swarm->styles.count + i]);
    }
    return ok;
}

// Volleys that have no rows are left out, since the shader finds a volley by counting starts.
static void write_volleys(table_builder *t) {
    const kwi_volley *volleys = t->swarm->volleys;
    const uint32_t count = t->swarm->volley_count;
    const uint32_t ticks = t->swarm->ticks;
    kwi_row_group *groups = t->groups;
    kwi_table_volley *out = t->volleys;
    memset(groups, 0, t->group_count * sizeof *groups);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        const uint32_t begin = volleys[i].begin;
        groups[begin / KWI_GROUP_ROWS].starts |= 1U << begin % KWI_GROUP_ROWS;
        out[kept] = (kwi_table_volley){volleys[i].style, (int32_t)(ticks - volleys[i].birth)};
        kept += begin != volleys[i + 1].begin;
    }
    t->volley_count = kept;
}

static void finish_groups(const table_builder *t) {
    uint32_t volleys = 0;
    for (uint32_t i = 0; i < t->group_count; i++) {
        const uint32_t row = i * KWI_GROUP_ROWS;
        kwi_row_group *group = &t->groups[i];
        if (row < t->swarm->rows) {
            group->alive = (uint32_t)(t->swarm->alive[row / KWI_WORD_BITS] >> row % KWI_WORD_BITS);
        }
        group->volleys_before = volleys;
        volleys += kwi_count_bits(group->starts);
    }
}

// The game has changed these volleys since the last step, and their styles do not show it yet.
static void point_at_open_views(const table_builder *t) {
    const kwi_swarm *swarm = t->swarm;
    for (uint32_t i = 0; i < swarm->open.count; i++) {
        const uint32_t index = swarm->open.volleys[i];
        const uint32_t begin = swarm->volleys[index].begin;
        const kwi_row_group *group = &t->groups[begin / KWI_GROUP_ROWS];
        const uint32_t earlier = group->starts & ((1U << begin % KWI_GROUP_ROWS) - 1);
        if (begin != kwi_volley_end(&swarm->volleys[index])) {
            t->volleys[group->volleys_before + kwi_count_bits(earlier)] =
                (kwi_table_volley){swarm->styles.count + i, swarm->views[index].age};
        }
    }
}

// Each frame of a clip has a time of its own, so the shader is given the result. Neighbouring
// volleys are mostly of one age.
static void write_clip_frames(const table_builder *t, const kw_clip *clip) {
    for (uint32_t i = 0; i < t->volley_count; i++) {
        const int32_t age = t->volleys[i].age;
        t->frames[i] =
            i > 0 && age == t->volleys[i - 1].age ? t->frames[i - 1] : kw_clip_frame(clip, age);
    }
}

static kwi_swarm_look describe_look(const kw_draw *draw, const kwi_swarm *swarm,
                                    const kwi_bullet_picture *picture, float lag) {
    const kw_kind_desc *kind = picture->kind;
    kwi_swarm_look look = {.column_count = POSITION_COLUMNS,
                           .frozen_bit = lag > 0 && swarm->may_have_frozen ? KWI_TAG_FROZEN : 0,
                           .reversed_bit = picture->turns ? swarm->reversed_bit : 0,
                           .frame_size = picture->size,
                           .animation = kind->animation,
                           .fade_out = kind->fade_out,
                           .appear = kind->appear,
                           .appear_scale = kind->appear > 0 ? kind->appear_scale : 1,
                           .lag = lag,
                           .turns = picture->turns,
                           .adds = draw->surface->state.blend == KW_BLEND_ADD};
    if (look.frozen_bit || look.reversed_bit) {
        look.column_count = ALL_COLUMNS;
    } else if (lag > 0 || picture->turns) {
        look.column_count = VELOCITY_COLUMNS;
    }
    return look;
}

static bool upload(const table_builder *t, int32_t column_count, kwi_device_buffer *buffer) {
    const kwi_swarm_columns *all = &t->swarm->columns;
    const void *columns[ALL_COLUMNS] = {all->x, all->y, all->vx, all->vy, all->tags};
    kwi_upload parts = {.table = {t->groups, t->size}};
    for (int32_t i = 0; i < column_count; i++) {
        parts.columns[i] = (kwi_upload_part){columns[i], t->swarm->rows * sizeof(float)};
    }
    const kwi_graphics *device = &t->draw->device;
    kwi_device_buffer *taken = kwi_queue_take_swarm_buffer(&t->draw->surface->queue);
    if (!taken || !device->backend->fill_buffer(device, taken, &parts)) {
        return false;
    }
    *buffer = *taken;
    return true;
}

bool kwi_draw_swarm_instances(kw_draw *draw, const kw_world *world, int32_t kind,
                              const kwi_bullet_picture *picture, float lag) {
    const kwi_swarm *swarm = world->kinds[kind].swarm;
    const kwi_state *state = &draw->surface->state;
    kwi_buffer_draw placement = {.transform = state->transform,
                                 .snaps = kwi_bullets_snap(draw, picture),
                                 .swarm = describe_look(draw, swarm, picture, lag)};
    placement.transform.origin = kwi_transform_point(&state->transform, picture->offset);
    table_builder t = {.draw = draw,
                       .swarm = swarm,
                       .picture = picture,
                       .block = {.frame_count = 1, .columns = 1}};
    if (!lay_out_table(&t, &placement.swarm) || !write_styles(&t)) {
        return false;
    }
    write_volleys(&t);
    finish_groups(&t);
    point_at_open_views(&t);
    if (picture->kind->clips) {
        write_clip_frames(&t, picture->kind->clips);
    }
    placement.swarm.frame_count = t.block.frame_count;
    placement.swarm.columns = t.block.columns;
    placement.swarm.gap = t.block.gap;
    if (!upload(&t, placement.swarm.column_count, &placement.buffer)) {
        return false;
    }
    const kwi_draw_run run = {.pass = kwi_draw_pass(draw, t.block.texture),
                              .source = KWI_FROM_SWARM,
                              .layer = state->layer,
                              .count = swarm->rows,
                              .hidden = swarm->rows - swarm->alive_count};
    kwi_queue_add_placed_run(&draw->surface->queue, run, &placement);
    return true;
}
