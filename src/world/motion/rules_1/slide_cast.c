// Frozen: this is how rules 1 play. Old replays depend on every bit of it, faults included.
//
// Finds the solids that a move runs into first, and the surface that they make together.
#include "world/motion/rules_1/slide.h"

// Normals that agree by more than this (a cosine) may be a face and the corner of its neighbour.
static const float NEARLY_PARALLEL = 0.9F;

// The floor that a task is riding cannot be in its way, and nor can what moves as one with that.
static bool moves_with_carrier(const kwi_slider *moving, const kwi_body *solid) {
    return moving->carrier && !kwi_body_stood_still(solid) &&
           kw_vec_distance(kwi_body_move(solid), kwi_body_move(moving->carrier)) <=
               kwi_skin_at(moving->pos);
}

// Backing off one solid can leave a task a little way inside the next, which must still block it.
static bool is_pushing(const kwi_slider *moving, const kwi_body *solid) {
    kw_hit hit;
    return moving->pushed_from &&
           kwi_rules_1_contact(&moving->shape, *moving->pushed_from, &solid->shape, solid->pos,
                               &hit) &&
           hit.depth > 2 * KWI_DEEPEST_ROUNDING;
}

static bool can_block(const kwi_slider *moving, const kwi_body *solid) {
    return solid->record != moving->record && !kwi_record_is_dead(solid->record) &&
           !moves_with_carrier(moving, solid) && !is_pushing(moving, solid);
}

uint32_t kwi_slide_find_solids(const kwi_slider *moving) {
    const kw_vec2 end = kw_vec_add(moving->pos, moving->delta);
    const kwi_box box = kwi_box_union(kwi_box_of_rect(kw_shape_bounds(&moving->shape, moving->pos)),
                                      kwi_box_of_rect(kw_shape_bounds(&moving->shape, end)));
    kwi_contacts *contacts = moving->contacts;
    const kw_rect area = kwi_box_to_rect(kwi_box_grow(box, contacts->drift));
    const uint32_t count = kw_broad_query_rect(contacts->index, area, moving->desc->solids,
                                               contacts->candidates, contacts->body_count);
    uint32_t kept = 0;
    for (uint32_t i = 0; i < count; i++) {
        if (can_block(moving, &contacts->bodies[contacts->candidates[i]])) {
            contacts->candidates[kept++] = contacts->candidates[i];
        }
    }
    return kept;
}

kwi_ties kwi_slide_find_earliest(const kwi_slider *moving) {
    kwi_contacts *contacts = moving->contacts;
    const uint32_t count = kwi_slide_find_solids(moving);
    contacts->found_count = 0;
    for (uint32_t i = 0; i < count; i++) {
        const kwi_body *solid = &contacts->bodies[contacts->candidates[i]];
        kw_hit hit;
        if (kwi_rules_1_cast(&moving->shape, moving->pos, moving->delta, &solid->shape, solid->pos,
                             &hit)) {
            contacts->found[contacts->found_count++] =
                (kwi_pending_contact){hit, contacts->candidates[i], false};
        }
    }
    kwi_pending_sort(contacts);
    kwi_ties earliest = {.count = 0};
    for (uint32_t i = 0; i < contacts->found_count && i < KWI_MAX_TIES; i++) {
        const kwi_pending_contact *found = &contacts->found[contacts->found_order[i]];
        if (i > 0 && !kwi_times_tie(moving->delta, earliest.hits[0].time, found->hit.time)) {
            break;
        }
        earliest.hits[i] = found->hit;
        earliest.bodies[i] = &contacts->bodies[found->other];
        earliest.count++;
    }
    return earliest;
}

// Whether the hit on `corner` is only the seam between it and the surface of `face`.
static bool is_false_corner(const kwi_slider *moving, const kwi_ties *tied, uint32_t corner,
                            uint32_t face) {
    const kw_hit *doubted = &tied->hits[corner];
    const kw_hit *surface = &tied->hits[face];
    const float agreement = kw_vec_dot(doubted->normal, surface->normal);
    if (agreement > NEARLY_PARALLEL) {
        return kwi_is_level_or_upright(surface->normal) &&
               !kwi_is_level_or_upright(doubted->normal);
    }
    // Lifted off the surface, the mover would still run into a real wall.
    const kw_vec2 at = kw_vec_add(moving->pos, kw_vec_scale(moving->delta, doubted->time));
    const float skin = kwi_skin_at(at);
    const kw_vec2 lifted = kw_vec_add(at, kw_vec_scale(surface->normal, 2 * skin));
    const kw_vec2 probe = kw_vec_scale(doubted->normal, -8 * skin);
    const kwi_body *body = tied->bodies[corner];
    return !kwi_rules_1_cast(&moving->shape, lifted, probe, &body->shape, body->pos, NULL);
}

kw_vec2 kwi_slide_merged_normal(const kwi_slider *moving, const kwi_ties *tied) {
    kw_vec2 sum = {0, 0};
    uint32_t merged = 0;
    for (uint32_t i = 0; i < tied->count; i++) {
        bool real =
            merged == 0 || kw_vec_dot(kw_vec_normalize(sum), tied->hits[i].normal) > KWI_SAME_SIDE;
        for (uint32_t other = 0; real && other < tied->count; other++) {
            real = other == i || !is_false_corner(moving, tied, i, other);
        }
        if (real) {
            sum = kw_vec_add(sum, tied->hits[i].normal);
            merged++;
        }
    }
    return merged > 0 ? kw_vec_normalize(sum) : tied->hits[0].normal;
}
