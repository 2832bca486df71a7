#include "world/contact/swarm_grids.h"

#include "collide/shape/compound.h"

// Each grid costs a pass over the swarm. A kind with more tasks is left to the broad phase, and so
// is a grid that is too small a part of the view to be near many bullets.
enum { MOST_GRIDS_OF_A_KIND = 16, SMALLEST_PART_OF_VIEW = 32 };

static bool has_cells(const kw_shape *shape) {
    return shape->type == KW_SHAPE_TILES || shape->type == KW_SHAPE_MASK ||
           (shape->type == KW_SHAPE_COMPOUND && shape->as.compound->cover.cells);
}

static bool is_large(const kw_world *world, kw_rect bounds) {
    const float view_area = (float)world->desc.width * (float)world->desc.height;
    return bounds.w * bounds.h * SMALLEST_PART_OF_VIEW >= view_area;
}

static bool is_grid(const kw_world *world, uint32_t member, const kwi_kind *swarm) {
    const kwi_proxy *proxy = &world->contacts->proxies[member];
    if (proxy->form != KWI_PROXY_IRREGULAR || !proxy->has_body || proxy->sensor_groups != 0) {
        return false;
    }
    const kwi_body *body = kwi_body_at(world, member);
    const bool is_terrain =
        world->kinds[proxy->kind].desc.terrain || (proxy->group & swarm->desc.solids) != 0;
    return is_terrain && !body->route && has_cells(&body->shape) &&
           is_large(world, world->contacts->proxy_bounds[member]);
}

static bool may_have_grids(const kw_world *world, const kwi_kind_summary *summary) {
    return kwi_contacts_may_have_grids(world) && summary->count <= MOST_GRIDS_OF_A_KIND;
}

kwi_box kwi_box_without_grids(const kw_world *world, const kwi_kind_summary *summary,
                              const kwi_kind *swarm) {
    const kwi_contacts *contacts = world->contacts;
    if (!may_have_grids(world, summary)) {
        return summary->box;
    }
    kwi_box box = kwi_box_nowhere();
    bool has_grids = false;
    for (uint32_t link = summary->latest; link != 0; link = contacts->proxies[link - 1].earlier) {
        if (is_grid(world, link - 1, swarm)) {
            has_grids = true;
        } else if (contacts->proxy_groups[link - 1] != 0) {
            box = kwi_box_union(box, kwi_box_of_rect(contacts->proxy_bounds[link - 1]));
        }
    }
    return has_grids ? box : summary->box;
}

// Half the size of a box around any bullet of the kind.
static kw_vec2 half_of_bullet(const kw_world *world, const kwi_kind *kind) {
    const kwi_kind_summary *summary = &world->contacts->summaries[kind->swarm->kind];
    const kw_shape *shape = &kind->desc.shape;
    if (shape->type == KW_SHAPE_POINT && shape->offset.x == 0 && shape->offset.y == 0) {
        return kw_vec(0, 0);
    }
    return summary->form != KWI_PROXY_IRREGULAR ? summary->half : kw_vec(kind->reach, kind->reach);
}

static kwi_swarm_grid grid_of(const kw_world *world, const kwi_kind *kind, const kwi_body *body) {
    const kw_shape *shape = &body->shape;
    const kw_tiles *tiles = shape->type == KW_SHAPE_TILES ? shape->as.tiles : NULL;
    kw_vec2 corner = shape->offset;
    if (shape->type == KW_SHAPE_COMPOUND) {
        tiles = &shape->as.compound->cover;
        corner = kw_vec_add(corner, shape->as.compound->cover_corner);
    }
    return (kwi_swarm_grid){.kind = kind,
                            .body = body,
                            .tiles = tiles,
                            .origin = kw_vec_add(body->pos, corner),
                            .previous_origin = kw_vec_add(body->previous, corner),
                            .half = half_of_bullet(world, kind),
                            .sweeps = body->sweeps || kind->desc.motion == KW_MOTION_SWEPT};
}

static void meet_grid(kw_world *world, kwi_swarm *swarm, uint32_t member, bool are_silent) {
    const kwi_swarm_grid grid =
        grid_of(world, &world->kinds[swarm->kind], kwi_body_at(world, member));
    for (uint32_t word = 0; word < kwi_bitset_words(swarm->stepped_rows); word++) {
        const uint64_t rows =
            swarm->alive[word] & kwi_bitset_span(word * KWI_WORD_BITS, swarm->stepped_rows);
        uint64_t found = rows != 0 ? kwi_grid_find_rows(world, &grid, word, rows) : 0;
        if (are_silent && !grid.sweeps) {
            for (uint64_t rest = found; rest != 0; rest &= rest - 1) {
                const uint32_t bit = kwi_lowest_bit(rest);
                const bool overlaps =
                    kwi_grid_overlaps_row(world, &grid, word * KWI_WORD_BITS + bit);
                found ^= (uint64_t)!overlaps << bit;
            }
            const uint64_t ended = found & ~swarm->near[word];
            swarm->alive[word] &= ~ended;
            swarm->alive_count -= kwi_count_bits(ended);
        }
        swarm->on_grid[word] |= found;
    }
}

// Goes through the living grids that concern a swarm.
typedef struct grid_cursor {
    uint32_t kinds_seen;
    uint32_t link;
} grid_cursor;

static bool next_grid(const kw_world *world, const kwi_kind *kind, grid_cursor *cursor,
                      uint32_t *member) {
    const kwi_contacts *contacts = world->contacts;
    while (cursor->link != 0 || cursor->kinds_seen < contacts->present_kind_count) {
        if (cursor->link == 0) {
            const kwi_kind_summary *summary =
                kwi_concerned_kind(contacts, cursor->kinds_seen++, kind);
            cursor->link = summary && may_have_grids(world, summary) ? summary->latest : 0;
            continue;
        }
        *member = cursor->link - 1;
        const kwi_proxy *proxy = &contacts->proxies[*member];
        cursor->link = proxy->earlier;
        if (is_grid(world, *member, kind) && kwi_member_id(world, *member) != 0 &&
            kwi_concerns_swarm(proxy->hit_groups, proxy->group, &kind->desc)) {
            return true;
        }
    }
    return false;
}

static void spread_listed(kwi_swarm *swarm, uint32_t words) {
    memset(swarm->near, 0, words * sizeof *swarm->near);
    memset(swarm->on_grid, 0, words * sizeof *swarm->on_grid);
    for (uint32_t i = 0; i < swarm->listed_count; i++) {
        swarm->near[swarm->listed[i].word] = swarm->listed[i].rows;
    }
}

static void gather_listed(kwi_swarm *swarm, uint32_t words) {
    uint32_t count = 0;
    for (uint32_t word = 0; word < words; word++) {
        const uint64_t rows = (swarm->near[word] | swarm->on_grid[word]) & swarm->alive[word];
        swarm->listed[count] = (kwi_listed_word){rows, word};
        count += rows != 0;
    }
    swarm->listed_count = count;
}

bool kwi_swarm_meet_grids(kw_world *world, kwi_swarm *swarm) {
    const kwi_kind *kind = &world->kinds[swarm->kind];
    bool has_grids = false;
    bool are_silent = true;
    uint32_t member = 0;
    for (grid_cursor cursor = {0}; next_grid(world, kind, &cursor, &member);) {
        has_grids = true;
        are_silent &= (world->contacts->proxies[member].hit_groups & kind->desc.group) == 0;
    }
    if (!has_grids) {
        return false;
    }
    const uint32_t words = kwi_bitset_words(swarm->stepped_rows);
    spread_listed(swarm, words);
    for (grid_cursor cursor = {0}; next_grid(world, kind, &cursor, &member);) {
        meet_grid(world, swarm, member, are_silent);
    }
    gather_listed(swarm, words);
    return true;
}
